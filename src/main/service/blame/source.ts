/** From instructions to the lines of source that they came from, by their debug locations. */
import { resolve } from 'node:path'
import type { Position } from '../../../shared/api'
import type { LifeEvent, SourceMap } from '../../../shared/model/changes'
import { TOKEN_SIZE } from '../../../shared/model/code'
import { Outline, Role, type Item } from '../../diff/outline'
import type { Metadata } from '../../ir/metadata'
import type { Value } from '../../ir/value'
import { moduleFor } from '../diff/definitions'
import type { History } from '../history/history'
import type { Work } from '../work'
import { livesOf } from './life'
import type { DebugFile } from './source-text'

/** Scopes without a file are followed up no further, since they can form a cycle. */
const DEEPEST_SCOPE = 1000

type Located = Omit<SourceMap, 'files'> & { files: DebugFile[] }

export function sourceMap(history: History, at: Position): SourceMap {
  const located = locate(history, at)
  return { ...located, files: located.files.map(({ path }) => path) }
}

export function sourceFile(history: History, at: Position, index: number): DebugFile {
  const file = locate(history, at).files.at(index)
  if (!file) throw new Error('The debug information names no such file.')
  return file
}

/** The lives of the instructions that come from a line at any step. */
export function* sourceLives(history: History, at: Position, index: number, line: number): Work<LifeEvent[][]> {
  const path = locate(history, at).files.at(index)?.path
  const states = history.read.states(history.part(at.function)).filter(({ size }) => size !== null)
  const ids = new Set<number>()
  for (const [done, { step }] of states.entries()) {
    const { files, places } = ownLocations(history, { ...at, step, rewrite: null }) ?? NOWHERE
    for (const place of places) if (place.line === line && files[place.file].path === path) ids.add(place.id)
    yield { label: 'Following the line', done, total: states.length }
  }
  return yield* livesOf(history, at.function, ids)
}

const NOWHERE: Located = { files: [], firstLine: 0, places: [], inferred: false, unlocated: 0 }

/** A fragment's instructions keep the locations that they had in the newest version that tells any. */
function locate(history: History, at: Position): Located {
  const own = ownLocations(history, at)
  if (own) return own
  const { read } = history
  const whole = read.lastWhole(read.part(history.part(at.function)).module, at.step)
  const earlier = whole === null ? null : ownLocations(history, { ...at, step: whole, rewrite: null })
  const outline = Outline.of(history.snapshot(at))
  const places = earlier?.places.filter(({ id }) => outline.itemOf(id) !== 0) ?? []
  const placed = new Set(places.map(({ id }) => id))
  const unlocated = outline.ids.filter(
    (id, item) =>
      outline.roles[item] === Role.Instruction && !placed.has(id) && locationNumber(outline, item) < Infinity,
  ).length
  return { ...(earlier ?? NOWHERE), places, inferred: earlier !== null, unlocated }
}

/** Null where the version has no module to tell them. */
function ownLocations(history: History, at: Position): Located | null {
  if (history.moduleStep(at.function, at.step) === null) return null
  const outline = Outline.of(history.snapshot(at))
  const metadata = outline.lines.code.text.includes('!dbg ') ? moduleFor({ history, at })?.metadata : null
  if (!metadata) return NOWHERE
  const located: Located = { files: [], firstLine: 0, places: [], inferred: false, unlocated: 0 }
  const indices = new Map<Value, number>()
  const number = (node: Value, field: string): number => Number(metadata.text(metadata.field(node, field)))
  for (let item = 0; item < outline.count; item++) {
    const node = metadata.find(locationNumber(outline, item))
    const file = node && fileOf(metadata, node)
    if (!file) continue
    if (!indices.has(file)) {
      const described = describeFile(metadata, file)
      const known = located.files.findIndex(({ path }) => path === described.path)
      indices.set(file, known < 0 ? located.files.push(described) - 1 : known)
    }
    const place = { file: indices.get(file) ?? 0, line: number(node, 'line'), column: number(node, 'column') }
    if (item === 0) located.firstLine = place.line
    else if (place.line > 0) located.places.push({ id: outline.ids[item], ...place })
  }
  return located
}

/** The N of an item's `!dbg !N`, or a number that no node has. */
function locationNumber({ lines, firstLines, endLines }: Outline, item: Item): number {
  const first = lines.firstToken(firstLines[item])
  for (let token = lines.firstToken(endLines[item]) - TOKEN_SIZE; token > first; token -= TOKEN_SIZE) {
    if (lines.isReference(token) && lines.tokenText(token - TOKEN_SIZE) === '!dbg') return lines.numberIn(token)
  }
  return Infinity
}

function fileOf(metadata: Metadata, node: Value): Value {
  for (let scope = node, depth = 0; scope && depth < DEEPEST_SCOPE; scope = metadata.field(scope, 'scope'), depth++) {
    const file = metadata.field(scope, 'file')
    if (metadata.kind(file) === 'DIFile') return file
  }
  return 0
}

function describeFile(metadata: Metadata, file: Value): DebugFile {
  const text = (field: string): string | null => metadata.text(metadata.field(file, field))
  const kind = /^CSK_(MD5|SHA1|SHA256)$/.exec(text('checksumkind') ?? '')?.[1]
  const value = text('checksum')?.toLowerCase()
  const path = resolve(text('directory') ?? '', text('filename') ?? '')
  return { path, checksum: kind && value ? { kind, value } : null, embedded: text('source') || null }
}

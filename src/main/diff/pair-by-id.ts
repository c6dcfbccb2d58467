import { TOKEN_SIZE } from '../../shared/code'
import { isNumbered, type Lines } from './lines'

/** For each line after, the line before that it is a version of, or −1. No line is in two pairs. */
export type Pairs = Int32Array

/** Pairs the lines of two versions whose instructions and blocks have lasting ids. */
export function pairById(before: Lines, after: Lines): Pairs {
  const lineOfKey = new Map(keys(before).map((key, line) => [key, line]))
  const pairs = Int32Array.from(keys(after), (key) => lineOfKey.get(key) ?? -1)
  pairReplacements(before, after, pairs)
  return pairs
}

/** What tells a line from the others: its id or else, as for a `switch` case or a blank, its owner and how it starts. */
function keys(lines: Lines): (number | string)[] {
  const { lineIds } = lines.code
  const repeats = new Map<string, number>()
  return Array.from(lineIds, (id, line) => {
    if (id !== 0 && id !== lineIds[line - 1]) return id
    const text = lines.text(line)
    const key =
      id !== 0
        ? `${id} ${text.split(/[%,]/, 1)[0]}`
        : text === ''
          ? `before ${lineIds[line + 1]}`
          : text.split(' ', 1)[0]
    repeats.set(key, (repeats.get(key) ?? 0) + 1)
    return `${key} ${repeats.get(key)}`
  })
}

/**
 * A new instruction that took the place of an erased one, and its name or a use of it, is that one, changed. So is a new
 * terminator in the place of an old one.
 */
function pairReplacements(before: Lines, after: Lines, pairs: Pairs): void {
  const inverse = new Int32Array(before.count).fill(-1)
  pairs.forEach((old, line) => void (old >= 0 && (inverse[old] = line)))
  const erased = unpaired(before, (line) => (inverse[line] < 0 ? -1 : line))
  const created = unpaired(after, (line) => pairs[line])
  if (erased.size === 0 || created.size === 0) return

  const pair = (oldId: number, newId: number): void => {
    const old = erased.get(oldId)
    const made = created.get(newId)
    if (!old || !made || old.follows !== made.follows || isLabel(before, old.line) !== isLabel(after, made.line)) return
    pairs[made.line] = old.line
    erased.delete(oldId)
    created.delete(newId)
  }
  for (let line = 0; line < after.count; line++) {
    const old = pairs[line]
    if (old < 0) continue
    const end = after.endOfCode(line)
    const shift = before.firstToken(old) - after.firstToken(line)
    if (before.endOfCode(old) - end !== shift) continue
    for (let token = after.firstToken(line); token < end; token += TOKEN_SIZE) {
      if (after.local(token) !== before.local(token + shift)) pair(before.local(token + shift), after.local(token))
    }
  }
  const erasedNames = new Map([...erased].map(([id, { line }]) => [definedName(before, line), id]))
  erasedNames.delete(null)
  for (const [id, { line }] of created) pair(erasedNames.get(definedName(after, line)) ?? 0, id)

  const erasedEnds = new Map<number, number>()
  for (const [id, { line, follows }] of erased)
    if (endsBlock(before, line)) erasedEnds.set(follows, erasedEnds.get(follows) ?? id)
  for (const [id, { line, follows }] of created) if (endsBlock(after, line)) pair(erasedEnds.get(follows) ?? 0, id)
}

/** The ids on lines that have no pair, each with the nearest paired line above it, as numbered before. */
function unpaired(lines: Lines, lineBefore: (line: number) => number): Map<number, { line: number; follows: number }> {
  const { lineIds } = lines.code
  const found = new Map<number, { line: number; follows: number }>()
  for (let line = 0, follows = -1; line < lines.count; line++) {
    if (lineBefore(line) >= 0) follows = lineBefore(line)
    else if (lineIds[line] !== 0 && lineIds[line] !== lineIds[line - 1]) found.set(lineIds[line], { line, follows })
  }
  return found
}

/** Null where the line defines no local, or a numbered one. */
function definedName(lines: Lines, line: number): string | null {
  const token = lines.firstToken(line)
  return lines.local(token) === lines.code.lineIds[line] && !isNumbered(lines.tokenText(token))
    ? lines.tokenText(token)
    : null
}

const isLabel = (lines: Lines, line: number): boolean => !lines.text(line).startsWith(' ')

function endsBlock(lines: Lines, line: number): boolean {
  const { lineIds } = lines.code
  let next = line + 1
  while (lineIds[next] === lineIds[line]) next++
  return !isLabel(lines, line) && lineIds[next] === 0
}

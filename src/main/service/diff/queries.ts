import type { EngineApi } from '../../../shared/api'
import type { changeCalls, DiffOptions, ModuleSide } from '../../../shared/api/changes'
import { follow, livesOf, touches } from '../blame/life'
import { searchTimeline } from '../blame/search'
import { sourceFile, sourceLives, sourceMap } from '../blame/source'
import { sourceText } from '../blame/source-text'
import { alignRuns, compareRuns, type Runs } from '../compare/runs'
import { Document } from '../document'
import { inSlices, type Work } from '../work'
import { isBuiltIn } from './definitions'
import { filePair, summarize, type Pair } from './parts'
import { diffAt, stepPair } from './steps'

export interface Host {
  document(): Document
  /** Tells the page to ask again. */
  announce(): void
}

type Api = Pick<EngineApi, keyof typeof changeCalls>

/** Answers the calls for diffs, blame and two runs, and holds the second document. */
export class ChangeQueries {
  private other: Document | null = null
  /** From a path that debug information names to the file that the user agreed to have read for it. */
  private readonly sources = new Map<string, string>()
  /** The newest call of each kind that a later one takes the place of. */
  private readonly newest = new Map<string, object>()
  private files: { key: string; pair: Pair } | null = null

  constructor(private readonly host: Host) {}

  /** Call it when the main document goes. */
  reset(): void {
    this.setOther(null)
    this.sources.clear()
  }

  async openOther(path: string, scratch: string): Promise<void> {
    this.setOther(await Document.open(path, scratch))
    this.host.announce()
  }

  sourcePath({ at, file }: Parameters<Api['sourceText']>[0]): string {
    return sourceFile(this.host.document().history, at, file).path
  }

  allowSource(named: string, path: string): void {
    this.sources.set(named, path)
    this.host.announce()
  }

  readonly calls = {
    diff: ({ options, ...at }) => diffAt(this.host.document().history, at, options),
    diffModules: async ({ before, after, options }) => this.run(summarize(await this.pair(before, after, options))),
    diffPart: async ({ before, after, options, function: name }) => {
      const pair = await this.pair(before, after, options)
      const part = pair.compare(name)
      return (name === null || !options.text ? (pair.whole?.() ?? part) : part).diff()
    },

    follow: ({ at, id }) => {
      const { history } = this.host.document()
      return isBuiltIn(history) ? history.follow(at, id) : this.run(follow(history, at, id))
    },
    life: async ({ at, id }) => (await this.run(livesOf(this.host.document().history, at.function, [id])))[0] ?? [],
    touches: (at) => this.run(touches(this.host.document().history, at)),
    searchTimeline: (query) =>
      this.run(searchTimeline(this.host.document().history, query.search, query.function), 'search'),

    sourceMap: (at) => sourceMap(this.host.document().history, at),
    sourceText: ({ at, file }) => sourceText(sourceFile(this.host.document().history, at, file), this.sources),
    sourceLives: ({ at, file, line }) => this.run(sourceLives(this.host.document().history, at, file, line)),

    otherRun: () => {
      if (!this.other) return null
      const { id, name } = this.other.describe()
      return { id, name, lastStep: this.other.history.read.lastStep() }
    },
    closeOtherRun: () => {
      this.setOther(null)
      this.host.announce()
    },
    compareRuns: async ({ options }) => this.run(compareRuns(await this.runs(), options), 'comparison'),
    alignRuns: async (query) => this.run(alignRuns(await this.runs(), query.function, query.options)),
  } satisfies Api

  private async pair(before: ModuleSide, after: ModuleSide, options: DiffOptions): Promise<Pair> {
    const documents = [before, after].map(({ run }) => this.documentOf(run))
    if (before.run !== after.run && before.step === 0 && after.step === 0 && documents.every(isPlainFile)) {
      const key = JSON.stringify([before, options])
      const inputs = documents.map((document) => ({ name: document.describe().name, bytes: document.source() }))
      if (this.files?.key !== key) this.files = { key, pair: filePair(inputs, options) }
      return this.files.pair
    }
    for (const document of documents) await this.run(document.load())
    const [old, now] = [before, after].map(({ step }, side) => {
      const { history } = documents[side]
      return { history, step: Math.min(step, history.read.lastStep()) }
    })
    return stepPair(old, now, options)
  }

  private async runs(): Promise<Runs> {
    const [main, other] = [this.documentOf('main'), this.documentOf('other')]
    for (const document of [main, other]) await this.run(document.load())
    return [main.history, other.history]
  }

  private documentOf(run: ModuleSide['run']): Document {
    const document = run === 'main' ? this.host.document() : this.other
    if (!document) throw new Error('No second file is open.')
    return document
  }

  private setOther(document: Document | null): void {
    this.other?.close()
    this.other = document
    this.files = null
  }

  /** In slices, for as long as both documents stay, and no later call of its `kind` has come. */
  private async run<Result>(work: Work<Result>, kind?: string): Promise<Result> {
    const [main, { other }] = [this.host.document(), this]
    if (kind) this.newest.set(kind, work)
    const isWanted = (): boolean =>
      this.host.document() === main && this.other === other && (!kind || this.newest.get(kind) === work)
    const done = await inSlices(work, isWanted)
    if (!done) throw new Error('Something newer took the place of this request.')
    return done.result
  }
}

const isPlainFile = (document: Document): boolean => !document.isRecording && !document.history.read.holdsDumps()

import type { EngineApi, Position } from '../../../shared/api'
import type { runCalls } from '../../../shared/api/run'
import type { RunSignature } from '../../../shared/run'
import { takesCommandLine } from '../../exec/arguments'
import type { Pointer } from '../../exec/datum'
import type { Type } from '../../ir/types'
import { parseModule } from '../../text/parser/module'
import { Speller } from '../../text/printer/spell'
import type { Document } from '../document'
import { readOrigin } from '../record/origin'
import { prepare } from './batch'
import { LiveRun } from './live-run'
import { flawInMemory, memoryPage } from './memory-view'
import { runValue } from './values'

/** The debugger for IR of one window. */
export class RunQueries {
  private live: LiveRun | null = null
  /** Rises with each start and end, so that a start that was overtaken gives up. */
  private turn = 0

  /** `moduleAt` fetches a fragment whole, or refuses with the flags that would have made it whole. */
  constructor(
    private readonly document: () => Document,
    private readonly moduleAt: (step: number) => Promise<Buffer>,
  ) {}

  readonly calls = {
    runSignature: (at) => this.signature(at),
    runStart: async ({ at: asked, args, limits }) => {
      const turn = ++this.turn
      const { history } = this.document()
      const at = history.clamp({ ...asked, rewrite: null })
      const { module } = parseModule(await this.wholeText(at.step))
      if (turn !== this.turn) throw new Error('The steps changed meanwhile, so the run did not start.')
      const entry = module.findGlobal(history.read.part(history.part(at.function)).name)
      if (!entry?.hasBody) throw new Error(`'${at.function}' has no body after step ${at.step}`)
      const started = new LiveRun(prepare(module, entry, args, limits), history, at)
      this.live?.halt()
      this.live = started
    },
    runEnd: () => this.end(),
    runMove: (move) => this.run.move(move),
    runPause: () => this.live?.halt(),
    runPoints: (points) => this.live?.setPoints(points) ?? [],
    runSupply: ({ result }) => this.run.supply(result),
    runState: () => this.live?.state() ?? null,
    runView: ({ at, depth }) => this.live?.view(at, depth) ?? null,
    runTrail: (value) =>
      'id' in value
        ? this.run.trail(value.depth, value.id)
        : this.run.describer.trail(flawInMemory(this.run.m, value.place, value.size)),
    runBlame: ({ function: name, id, flag }) => this.run.blame(name, id, flag),
    runMemory: ({ place, type, offset, limit }) => memoryPage(this.run.m, place, type, offset, limit),
    runGlobal: ({ name }) => {
      const { m } = this.run
      const global = m.module.findGlobal(name)
      const pointee = global && runValue(m, global.type, m.globals.datumOf(global.value) as Pointer).pointee
      if (!pointee) throw new Error(`The module defines no variable @${name}.`)
      return pointee
    },
  } satisfies Pick<EngineApi, keyof typeof runCalls>

  /** Call it when steps were discarded, too. */
  end(): void {
    this.turn++
    this.live?.halt()
    this.live = null
  }

  private get run(): LiveRun {
    if (!this.live) throw new Error('Nothing is running.')
    return this.live
  }

  /** The input needs no wait for the passes. */
  private wholeText(step: number): Buffer | Promise<Buffer> {
    const document = this.document()
    if (document.recording.read.module().damaged)
      throw new Error('Some of the file could not be read, so it cannot run.')
    const { read } = document.recording
    if (!read.isWhole(step) && read.holdsDumps() && !readOrigin(read)) {
      throw new Error(
        `Step ${step} holds only a fragment, and a run needs the whole module. Make the log with -print-module-scope.`,
      )
    }
    return step === 0 && document.source().length > 0 ? document.source() : this.moduleAt(step)
  }

  private signature(at: Position): RunSignature {
    const { module, body } = this.document().views.at({ ...at, rewrite: null })
    const speller = new Speller(module, body)
    const parameters = body.arguments().map((argument) => {
      const type = body.type(argument)
      return { name: speller.value(argument), type: speller.type(type), suggestion: suggestionFor(type) }
    })
    return { parameters, isMain: takesCommandLine(module, body.global) }
  }
}

function suggestionFor(type: Type): string {
  if (type.kind === 'pointer') return '[64 x i8] zeroinitializer'
  return type.isFloat ? '0.0' : type.bits === 1 ? 'false' : type.kind === 'integer' ? '0' : 'zeroinitializer'
}

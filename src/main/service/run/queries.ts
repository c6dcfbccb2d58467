import type { EngineApi, Position } from '../../../shared/api'
import type { runCalls, RunSide } from '../../../shared/api/run'
import type { RunSignature } from '../../../shared/model/run'
import { takesCommandLine } from '../../exec/arguments'
import type { Pointer } from '../../exec/datum'
import type { Type } from '../../ir/types'
import { splitCommand } from '../../llvm/command'
import { parseModule } from '../../text/parser/module'
import { Speller } from '../../text/printer/spell'
import type { Document } from '../document'
import { readOrigin } from '../record/origin'
import { prepare } from './batch'
import { LiveRun } from './live-run'
import { flawInMemory, memoryPage } from './memory-view'
import { parameterNames } from './source-names'
import { runValue } from './values'

/** The debugger for IR of one window. */
export class RunQueries {
  private lives: LiveRun[] = []
  /** Rises with each start and end, so that a start that was overtaken gives up. */
  private turn = 0

  /** `moduleAt` fetches a fragment whole, or refuses with the flags that would have made it whole. */
  constructor(
    private readonly document: () => Document,
    private readonly moduleAt: (step: number) => Promise<Buffer>,
  ) {}

  readonly calls = {
    runSignature: (at) => this.signature(at),
    runStart: async ({ at: asked, args, commandLine = '', limits }) => {
      const turn = ++this.turn
      const { history } = this.document()
      const at = history.clamp({ ...asked, rewrite: null })
      const { module } = parseModule(await this.wholeText(at.step))
      if (turn !== this.turn) throw new Error('The steps changed meanwhile, so the run did not start.')
      const entry = module.findGlobal(history.read.part(history.part(at.function)).name)
      if (!entry?.hasBody) throw new Error(`'${at.function}' has no body after step ${at.step}`)
      const m = prepare(module, entry, args, limits, splitCommand(commandLine))
      this.replace([new LiveRun(m, history, at)])
    },
    runEnd: () => this.end(),
    runMove: ({ side, move }) => this.run(side).move(move),
    runPause: () => this.halt(),
    runPoints: ({ breakpoints, watches }) => {
      const problems = this.lives.map((live, side) =>
        live.setPoints(
          breakpoints,
          watches.filter((each) => each.side === side),
        ),
      )
      return breakpoints.map((_, at) => (problems.every((own) => own[at]) ? (problems.at(0)?.[at] ?? null) : null))
    },
    runSupply: ({ side, result }) => this.run(side).supply(result),
    runState: ({ side }) => this.lives.at(side)?.state() ?? null,
    runView: ({ side, at, depth }) => this.lives.at(side)?.view(at, depth) ?? null,
    runCode: ({ side, function: name }) => this.run(side).code(name),
    runTrail: (value) => {
      const run = this.run(value.side)
      return 'id' in value
        ? run.trail(value.depth, value.id)
        : run.describer.trail(flawInMemory(run.m, value.place, value.size))
    },
    runBlame: ({ side, function: name, id, flag }) => this.run(side).blame(name, id, flag),
    runMemory: ({ side, place, type, offset, limit }) => memoryPage(this.run(side).m, place, type, offset, limit),
    runGlobal: ({ side, name }) => {
      const { m } = this.run(side)
      const global = m.module.findGlobal(name)
      const pointee = global && runValue(m, global.type, m.globals.datumOf(global.value) as Pointer).pointee
      if (!pointee) throw new Error(`The module defines no variable @${name}.`)
      return pointee
    },
  } satisfies Pick<EngineApi, keyof typeof runCalls>

  /** Call it when steps were discarded, too. */
  end(): void {
    this.replace([])
  }

  replace(lives: LiveRun[]): void {
    this.turn++
    this.halt()
    this.lives = lives
  }

  private halt(): void {
    for (const live of this.lives) live.halt()
  }

  private run(side: RunSide): LiveRun {
    if (side >= this.lives.length) throw new Error('Nothing is running.')
    return this.lives[side]
  }

  /** The input needs no wait for the passes. */
  private wholeText(step: number): Buffer | Promise<Buffer> {
    const document = this.document()
    this.requireWhole(step)
    return step === 0 && document.source().length > 0 ? document.source() : this.moduleAt(step)
  }

  private requireWhole(step: number): void {
    const { read } = this.document().recording
    if (read.module().damaged) throw new Error('Some of the file could not be read, so it cannot run.')
    if (!read.isWhole(step) && read.holdsDumps() && !readOrigin(read)) {
      throw new Error(
        `Step ${step} holds only a fragment, and a run needs the whole module. Make the log with -print-module-scope.`,
      )
    }
  }

  private signature(at: Position): RunSignature {
    this.requireWhole(at.step)
    const { module, body } = this.document().views.at({ ...at, rewrite: null })
    const speller = new Speller(module, body)
    const names = parameterNames(body)
    const parameters = body.arguments().map((argument) => {
      const type = body.type(argument)
      return {
        name: speller.value(argument),
        sourceName: names.get(argument) ?? '',
        type: speller.type(type),
        suggestion: suggestionFor(type),
      }
    })
    const hasSource = [...body.instructions()].some((inst) => body.location(inst))
    return { parameters, isMain: takesCommandLine(module, body.global), hasSource }
  }
}

function suggestionFor(type: Type): string {
  if (type.kind === 'pointer') return '[64 x i8] zeroinitializer'
  return type.isFloat ? '0.0' : type.bits === 1 ? 'false' : type.kind === 'integer' ? '0' : 'zeroinitializer'
}

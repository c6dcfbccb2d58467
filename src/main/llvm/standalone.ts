/** The `opt` or `llc` that runs, on a module by itself, the passes that a recorded command ran. */
import { basename } from 'node:path'
import type { ToolKind } from '../../shared/model/recording'
import { SAMPLE_IR, valued, without, type ToolJob } from './drivers/driver'
import { parsePipeline, pipelineText, withoutParameters, type NestedPass } from './pipeline'
import { quietCrash, run, type Ended } from './process'
import { listTools } from './toolchain'

export interface ToolPass extends NestedPass {
  /** What a timeline calls the steps that it makes, such as `InstCombinePass`. */
  steps: readonly string[]
}

export interface Invocation {
  /** None for `llc` and the old pass manager, whose passes are chosen by options. */
  passes: readonly ToolPass[]
  /** Each with its value. */
  options: readonly string[][]
}

interface Surroundings {
  signal: AbortSignal
  scratch: string
}

/** No installed tool can stand in for the recorded one. */
export class NoStandaloneTool extends Error {}

/** The options that choose passes or the output. */
const choosing = valued('o|p|passes|opt-bisect-limit')
const SWITCHES = /^--?(?:S|f|disable-output|O[0-3sz])$/
/** What a tool adds to every pipeline. A name in capitals is a class that no text can name. */
const IMPLIED = /^(?:verify$|print$|[A-Z])/
const MARKER = 'no-op-module'

export class Standalone {
  /** All that the recorded command ran. */
  whole: Invocation = { passes: [], options: [] }

  private constructor(
    readonly kind: 'opt' | 'llc',
    readonly path: string,
    readonly version: string,
    private readonly folder: string,
  ) {}

  /** For the job of a command whose LLVM has that version: for its code generation with `llc`, or else with `opt`. */
  static async of(
    recorded: { kind: ToolKind; version: string; job: ToolJob; stdin?: Buffer },
    kind: 'opt' | 'llc',
    around: Surroundings,
  ): Promise<Standalone> {
    const { job, version } = recorded
    const { words, folder } = job.launch({ llvm: [] })
    const isSame = recorded.kind === kind
    const found = isSame ? { path: words[0], version } : await matching(kind, words[0], version)
    const tool = new Standalone(kind, found.path, found.version, folder)
    const own = words.slice(1).filter((word) => word !== job.source)
    const options = isSame ? without(own, choosing) : llvmOptionsIn(own)
    if (kind === 'llc' || options.some((word) => /^--?enable-new-pm=(?:0|false)$/.test(word))) {
      const level = `-O${levelIn(own).replace(/[sz]/, '2')}`
      tool.whole.options = grouped(isSame ? options : [level, '-filetype=obj', '-relocation-model=pic', ...options])
      return tool
    }
    // rustc and an older clang cannot tell their pipeline.
    const asking = { ...job.launch({ llvm: ['-print-pipeline-passes'] }), input: recorded.stdin }
    const tells = isSame || (recorded.kind === 'clang' && parseInt(version) >= 18)
    const told = tells ? (await run(asking, around.signal, { stdout: 'pipe' })).stdout.toString() : ''
    const names = new Set(parsePipeline(told.trim()).map(({ text }) => withoutParameters(text)))
    // Up to LLVM 15, an option can name a pass.
    const rest = options.filter((word) => !SWITCHES.test(word) && !names.has(word.replace(/^--?/, '')))
    tool.whole.options = grouped(rest)
    await tool.learnPasses(told || (await tool.expand(`default<O${levelIn(own)}>`, around)), around)
    return tool
  }

  /** Every installed `opt`, with its usual pipeline, for a log that does not tell what made it. */
  static async *installed(around: Surroundings): AsyncGenerator<Standalone> {
    for (const { kind, path, version } of await listTools()) {
      if (kind !== 'opt' || !version) continue
      const tool = new Standalone(kind, path, version, around.scratch)
      await tool.learnPasses(await tool.expand('default<O3>', around), around)
      yield tool
    }
  }

  get title(): string {
    return `${basename(this.path)} (LLVM ${this.version})`
  }

  /** The distinct ways in which the pipeline runs the pass of a step. */
  passesFor(step: string): ToolPass[] {
    const found = this.whole.passes.filter(({ steps }) => steps.includes(step))
    return [...new Map(found.map((pass) => [pipelineText([pass]), pass])).values()]
  }

  /** All but the program and its input. */
  args({ passes, options }: Invocation): string[] {
    const pipeline = passes.length > 0 ? [`-passes=${pipelineText(passes)}`] : []
    const output = this.kind === 'llc' ? ['-o', '/dev/null'] : options.flat().includes('-S') ? [] : ['-S']
    return [...pipeline, ...options.flat(), ...output]
  }

  /** `opt` writes the module that comes out to standard output. */
  run(module: Buffer, invocation: Invocation, around: Surroundings): Promise<Ended> {
    return this.start(this.args(invocation), module, around)
  }

  private start(args: string[], input: Buffer, { signal, scratch }: Surroundings): Promise<Ended> {
    const launch = { words: [this.path, ...args], folder: this.folder, environment: quietCrash(scratch), input }
    return run(launch, signal, { stdout: 'pipe' })
  }

  private onSample(args: string[], around: Surroundings): Promise<Ended> {
    return this.start([...this.whole.options.flat(), ...args, '-disable-output'], Buffer.from(SAMPLE_IR), around)
  }

  private async expand(pipeline: string, around: Surroundings): Promise<string> {
    return (await this.onSample([`-passes=${pipeline}`, '-print-pipeline-passes'], around)).stdout.toString()
  }

  /** No table tells a pass's class. So each is started alone, between markers, and skipped: `opt` then names it. */
  private async learnPasses(pipeline: string, around: Surroundings): Promise<void> {
    const passes = parsePipeline(pipeline.trim()).filter(({ text }) => !IMPLIED.test(text) && text !== MARKER)
    const apart = passes.map((pass) => pipelineText([pass])).join(`,${MARKER},`)
    const { stderr } = await this.onSample([`-passes=${apart}`, '-opt-bisect-limit=0', '-debug-pass-manager'], around)
    const sections = stderr.split(/^Skipping pass: NoOpModulePass .*$/m)
    this.whole.passes = passes.map((pass, at) => ({
      ...pass,
      steps: [...(sections.at(at) ?? '').matchAll(/^(?:Running|Skipping) pass: (.+?) on /gm)].map(([, name]) => name),
    }))
  }
}

/** One of the same version, or else of the same major version. */
async function matching(kind: string, program: string, version: string): Promise<{ path: string; version: string }> {
  const tools = (await listTools()).flatMap((tool) =>
    tool.kind === kind && tool.version ? [{ path: tool.path, version: tool.version }] : [],
  )
  const found =
    tools.find((tool) => tool.version === version) ?? tools.find((tool) => parseInt(tool.version) === parseInt(version))
  if (found) return found
  throw new NoStandaloneTool(
    `${basename(program)} uses LLVM ${version}, and no ${kind} of LLVM ${parseInt(version)} is on the PATH or in the settings`,
  )
}

/** Of a job of clang or rustc. */
function llvmOptionsIn(words: readonly string[]): string[] {
  return words.flatMap((word, at) =>
    words[at - 1] === '-mllvm' ? word : (/^-Cllvm-args=(.*)/s.exec(word)?.[1].match(/\S+/g) ?? []),
  )
}

/** A bare `-O` is rustc's. */
function levelIn(words: readonly string[]): string {
  const found = words.map((word) => /^-(?:O|Copt-level=)([0-3sz]?)$/.exec(word)).findLast(Boolean)
  return found ? found[1] || '3' : '0'
}

/** Each option with the words after it that are no options. */
function grouped(words: readonly string[]): string[][] {
  const groups: string[][] = []
  for (const word of words) {
    if (word.startsWith('-') || groups.length === 0) groups.push([word])
    else groups[groups.length - 1].push(word)
  }
  return groups
}

/** The search by the user's own test: the real compiler runs again under `-opt-bisect-limit`. */
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { quietCrash, run } from '../../llvm/process'
import { redirect } from '../../llvm/redirect'
import { dumpFlags } from '../../llvm/trace/flags'
import { withOwnFolder } from '../leftovers'
import { toolKind, type Compilation } from '../record/compilation'
import type { RecordedCommand } from '../record/recorded-command'
import { retrace } from '../record/retrace'
import { within } from '../work'
import { bisect, probesFor, upTo } from './bisect'
import { checkStep, judgeStep } from './confirm'
import { impliedArguments, plainStimulus } from './replay'
import type { Finding, CulpritSearch } from './search'
import { withStandIns } from './stand-ins'

const PLACEHOLDER = '{}'
const NO_LIMIT = -1
/** As for `git bisect run`. */
const CANNOT_TELL = 125
/** A test that takes this many times as long as without optimisation has hung. */
const PATIENCE = 10
const BISECT_LINE = /^BISECT: running pass \((\d+)\) (.*)$/gm

interface TestRun {
  /** Null if the compiler failed, or the test cannot tell. */
  fails: boolean | null
  /** What happened, as a clause. */
  how: string
  /** What LLVM calls each pass that ran. */
  passes: string[]
}

export function searchByTest(search: CulpritSearch, test: readonly string[]): Promise<Finding> {
  const { recorded, task } = search
  if (!recorded) throw new Error('a test needs a recording of a real compiler, which can be run again')
  if (test.length === 0) throw new Error('the test command is empty')
  return recorded.rerun(task, async (compilation) => {
    if (compilation.jobs.length > 1)
      throw new Error('the command compiles several files, which one limit cannot tell apart; record one of them')
    const runner = new TestRunner(search, compilation, test)
    const plain = await runner.attempt(0, 12)
    if (plain.fails !== false)
      return { verdict: 'unknown', reason: `Even with every optional pass left out, ${plain.how}.` }
    const full = await runner.attempt(NO_LIMIT, 11)
    if (full.fails === null) return { verdict: 'unknown', reason: `With every pass, ${full.how}.` }
    if (!full.fails) return { verdict: 'none', reason: 'The test passes with every pass, and with none.' }
    const count = full.passes.length
    if (count === 0) return { verdict: 'unknown', reason: 'The test passed and then failed on the same output.' }

    const { good, bad } = await bisect(
      { good: 0, bad: count },
      upTo(count),
      async (limit, left) => (await runner.attempt(limit, probesFor(left) + 3)).fails,
    )
    const where = `-opt-bisect-limit=${good} and fails with ${bad} (${full.passes[bad - 1]})`
    if (good < bad - 1)
      return { verdict: 'unknown', reason: `The test passes with ${where}. It cannot judge the limits between.` }
    const [before, after] = [await runner.attempt(good, 2), await runner.attempt(bad, 1)]
    if (before.fails !== false || !after.fails)
      return {
        verdict: 'unknown',
        reason: `The test is not steady: at limits ${good} and ${bad}, it has both passed and failed.`,
      }
    search.show('Finding the step')
    const step = await stepOf(recorded, compilation, `BISECT: running pass (${bad}) ${after.passes[bad - 1]}`)
    const finding = step === null ? unconfirmed('The recording has no step for it.') : await examine(search, step)
    return { step, ...finding, reason: `The test passes with ${where}. ${finding.reason}`, bisectLimit: bad }
  })
}

const unconfirmed = (why: string): Finding => ({
  verdict: 'unknown',
  reason: `The pass is not accused, since it may only expose undefined behaviour in the program. ${why}`,
})

/** A failing test does not tell a wrong pass from a wrong program. The interpreter may. */
async function examine(search: CulpritSearch, step: number): Promise<Finding> {
  const { request, rows } = search
  const name = search.symbol ?? 'main'
  const source = await search.firstVersion(search.moduleOf(step))
  const args = source?.module.findGlobal(name)?.hasBody
    ? (request.args ?? impliedArguments(source.module, name))
    : undefined
  if (source && args !== undefined) {
    const { sourceUb } = await search.compare(source.module, source.module, name, { args })
    if (sourceUb) return search.sourceUb(source.step, name, sourceUb)
    const pair = rows[step].scope === 'machine' ? null : await search.around(step)
    const outcome = pair && (await judgeStep(search, step, ...pair, plainStimulus(name, args)))
    if (outcome && typeof outcome === 'object') return outcome
  }
  const outcome = await checkStep(search, step)
  return typeof outcome === 'object' ? outcome : unconfirmed(outcome)
}

/** LLVM numbers only the passes that it may skip, so a trace tells which step follows that line. */
async function stepOf(recorded: RecordedCommand, compilation: Compilation, line: string): Promise<number | null> {
  let [last, found]: [string, number | null] = ['', null]
  await retrace(
    recorded,
    compilation,
    {
      llvm: [
        ...dumpFlags(compilation.tool.features, recorded.origin.onlyStepsOf ?? [], null),
        `-opt-bisect-limit=${NO_LIMIT}`,
      ],
    },
    {
      message: (text) => void (text.startsWith('BISECT: ') && (last = Buffer.from(text, 'latin1').toString())),
      step: (id) => last === line && !!(found = id),
    },
  )
  return found
}

class TestRunner {
  /** In seconds. The first run has no limit. */
  private limit = Infinity

  constructor(
    private readonly search: CulpritSearch,
    private readonly compilation: Compilation,
    private readonly test: readonly string[],
  ) {}

  async attempt(limit: number, left: number): Promise<TestRun> {
    const { search, compilation, test } = this
    const { command, driver, jobs, stdin } = compilation
    search.show(`Testing with -opt-bisect-limit=${limit}`, left)
    search.runs++
    return withOwnFolder(search.task.scratch, 'trial', async (scratch) => {
      const made = join(scratch, 'made')
      mkdirSync(made)
      const { words, output, home } = redirect(toolKind(command.words[0]), command, made, scratch)
      const isTold = test.some((word) => word.includes(PLACEHOLDER))
      if (!isTold && home === null)
        throw new Error(`the recorded command names no output with -o, so write ${PLACEHOLDER} for it in the test`)
      // The job's environment keeps rustc to one thread, so that its passes come in one order.
      const environment = { ...jobs[0].launch({ llvm: [] }).environment, ...quietCrash(scratch) }
      const launch = { words, folder: command.folder, environment, input: stdin }
      const { status, stderr } = await run(
        driver.withFlags(launch, { llvm: [`-opt-bisect-limit=${limit}`] }),
        search.task.signal,
      )
      const passes = [...stderr.matchAll(BISECT_LINE)].map((found) => found[2])
      if (status !== 0) return { fails: null, how: `the compiler fails${lastWords(stderr)}`, passes }
      const runTest = (): Promise<Omit<TestRun, 'passes'>> =>
        this.runTest(test.map((word) => word.replaceAll(PLACEHOLDER, () => output)))
      return { ...(await (isTold || home === null ? runTest() : withStandIns(made, home, runTest))), passes }
    })
  }

  private async runTest(words: string[]): Promise<Omit<TestRun, 'passes'>> {
    const { task, seconds, request } = this.search
    const start = performance.now()
    const folder = request.folder ?? this.compilation.command.folder
    const ended = await within(this.limit, task.signal, (signal) => run({ words, folder }, signal))
    if (!ended) return { fails: true, how: 'the test does not end' }
    if (this.limit === Infinity) this.limit = Math.max(seconds, (PATIENCE * (performance.now() - start)) / 1000)
    const { status, stderr } = ended
    return {
      fails: status === CANNOT_TELL ? null : status !== 0,
      how: `the test exits with ${status}${lastWords(stderr)}`,
    }
  }
}

function lastWords(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('BISECT: '))
  const line = lines.find((each) => /\berror\b/i.test(each)) ?? lines.at(-1)
  return line ? ` (${line.trim().slice(0, 200)})` : ''
}

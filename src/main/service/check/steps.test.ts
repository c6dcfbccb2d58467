import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { checkerOn, quietTask } from '../../../testing/checks'
import { attempt } from '../../../testing/llvm'
import { fileWith, scratchFolder } from '../../../testing/session'
import { findPasses } from '../../passes/table'
import { Recording } from '../../store/recording'
import { History } from '../history/history'
import { record } from '../record/record'
import { finish } from '../work'
import { StepChecker } from './steps'

const QUICK = { solver: false, inputs: 20, seconds: 100 }

const MODULE = `
@g = global i32 0
define internal i32 @inner(i32 %x) noinline {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  store i32 %y, ptr @g
  ret i32 5
}
define i32 @outer(i32 %x) {
  %five = call i32 @inner(i32 %x)
  %r = mul i32 %five, %x
  ret i32 %r
}
define i32 @apart(i32 %x) {
  %r = mul i32 %x, 8
  ret i32 %r
}`

async function everyStep(checker: StepChecker, history: History, name: string | null = null) {
  const found = []
  for await (const { step, verdict } of checker.checkEach(checker.changingSteps(name), name, QUICK))
    found.push(`${history.read.step(step)!.pass} ${verdict}`)
  return found
}

describe('a recorded command', { timeout: 300_000 }, () => {
  beforeEach(() => {
    for (const name of ['XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, scratchFolder())
  })

  async function recorded(version: number, text = MODULE) {
    const input = fileWith(text)
    const recording = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
    onTestFinished(() => recording.close())
    const words = [`opt-${version}`, '-disable-output', '-passes=function(sroa),ipsccp,function(instcombine)', input]
    if (version < 15) words.push('-opaque-pointers')
    const options = { ...quietTask(), recording, functions: [], attached: false }
    const { recorded: command } = await record({ words, folder: dirname(input) }, options)
    const history = new History(recording.read)
    return { input, command, history, checker: new StepChecker(history, command, quietTask()) }
  }

  test.each([14, 19, 22])('opt-%i runs once for all steps, and ipsccp is judged from outside', async (version) => {
    const { checker, history, command } = await recorded(version)
    const rerun = vi.spyOn(command, 'rerun')
    const verdicts = await everyStep(checker, history)
    expect(verdicts).toEqual([
      'SROAPass tested',
      'IPSCCPPass tested',
      'InstCombinePass tested',
      'InstCombinePass tested',
    ])
    expect(rerun).toHaveBeenCalledTimes(1)
  })

  test('a step is narrowed to a function, and says what it lacks where the command may not run', async () => {
    const { checker, history, command, input } = await recorded(22)
    const [sroa, ipsccp, , last] = checker.changingSteps()
    const narrowed = (name: string) => checker.check({ step: ipsccp, function: name }, QUICK)
    expect(await narrowed('inner')).toMatchObject({
      function: 'inner',
      reason: expect.stringMatching(/^@outer: They agree/),
    })
    expect((await narrowed('apart')).verdict).toBe('proved')
    await expect(checker.check({ step: sroa, function: 'apart' })).rejects.toThrow("ran on 'inner'")

    const afresh = (step: number) => new StepChecker(history, command, quietTask()).check({ step }, QUICK)
    writeFileSync(input, `${readFileSync(input, 'utf8')}\n`)
    expect((await afresh(sroa)).reason).toMatch(/lacks @g, .*has changed since/)
    command.trusted = false
    expect(await afresh(sroa)).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('not trusted') })
    expect((await afresh(last)).verdict).toBe('tested')
  })
})

describe('a log', { timeout: 300_000 }, () => {
  const dump = (when: string, body: string, attributes = '') =>
    `*** IR Dump ${when} APass on f ***\n${attributes && `; Function Attrs: ${attributes}\n`}define i8 @f(i8 %x)${attributes && ' #0'} {\n  ${body}\n  ret i8 %r\n}\n`
  async function judged(before: string, after: string, attributes = ['', '']) {
    const { checker } = await checkerOn(dump('Before', before, attributes[0]) + dump('After', after, attributes[1]))
    return checker.check({ step: 1 }, { seconds: 100, inputs: 20 })
  }

  // prettier-ignore
  test.each([
    ['proved', '%r = mul i8 %x, 2, !dbg !5', '%r = shl i8 %x, 1, !dbg !6', /every input/],
    ['refuted', '%r = mul i8 %x, 2', '%r = shl i8 %x, 2', /the result/],
    ['unknown', '%r = call i8 @g(i8 %x)', '%r = add i8 %x, 0', /lacks @g\. Make the log with -print-module-scope/],
    ['unknown', '%r = call i8 @llvm.ctpop.i8(i8 %x), !range !3', '%r = add i8 0, 1', /lacks !range !3/],
    ['unknown', '%r = call i8 @llvm.ctpop.i8(i8 %x) #1', '%r = add i8 0, 1', /lacks #1/],
    ['unknown', '%p = alloca i64\n  %r = add i8 0, 1', '%r = add i8 0, 2', /lacks the data layout/],
  ])('a fragment is %s (%#)', async (verdict, before, after, reason) => {
    expect(await judged(before, after)).toMatchObject({ verdict, reason: expect.stringMatching(reason) })
  })

  test("a fragment's attributes are read from its comment", async () => {
    const result = await judged('%r = add i8 %x, 0', '%r = or i8 %x, 0', ['nounwind', 'noreturn nounwind'])
    expect(result.counterexample?.difference.kind).toBe('ub')
  })

  test('whole modules are judged, and a change to a callee between dumps is not laid on the caller', async () => {
    const flags = ['-disable-output', '-passes=function(sroa),ipsccp', '-print-changed', '-print-module-scope']
    const { checker, history } = await checkerOn(attempt('opt-22', flags, MODULE).stderr)
    expect(await everyStep(checker, history)).toEqual(['SROAPass tested', 'IPSCCPPass tested'])

    const module = (pass: string, result: number, factor: number) =>
      `*** IR Dump After ${pass} on f ***\n; ModuleID = 'm'\nsource_filename = "m"\n\ndefine internal i8 @g() {\n  ret i8 ${result}\n}\n\ndefine i8 @f() {\n  %r = call i8 @g()\n  %d = mul i8 %r, ${factor}\n  ret i8 %r\n}\n`
    const gapped = await checkerOn(module('APass', 1, 1) + module('BPass', 2, 2))
    const result = await gapped.checker.check({ step: gapped.history.read.lastStep() }, QUICK)
    expect(result).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('@g has changed too') })
  })
})

describe('the built-in passes', { timeout: 300_000 }, () => {
  test('a wrong what-if is refuted, and verdicts go with their steps', async () => {
    const { document, checker, history } = await checkerOn(MODULE, ['mem2reg'])
    const accept = finish(
      document.stages.whatIf({ function: 'apart', step: history.read.lastStep(), rewrite: null }, 1, '3'),
    )
    const { step, rerun } = accept()
    finish(rerun)
    const { verdicts } = document.recording
    for await (const verdict of checker.checkEach(checker.changingSteps(), null, QUICK)) verdicts.put(verdict)
    expect(verdicts.all().map(({ verdict }) => verdict)).toEqual(['tested', 'refuted'])
    expect(verdicts.get(step, 'apart')).toMatchObject({ function: null, counterexample: { function: 'apart' } })

    finish(document.stages.plan(1, findPasses(['instcombine-mul']), false))
    expect(history.read.step(step)).not.toBeNull()
    expect(verdicts.all().map(({ verdict }) => verdict)).toEqual(['tested'])
  })

  test('checking every step ends when it is cancelled', async () => {
    const { history } = await checkerOn(MODULE, ['mem2reg', 'instcombine-mul'])
    const stop = new AbortController()
    const checker = new StepChecker(history, null, quietTask(stop.signal))
    const verdicts = checker.checkEach(checker.changingSteps(), null, QUICK)
    expect((await verdicts.next()).done).toBe(false)
    stop.abort(new Error('enough'))
    await expect(verdicts.next()).rejects.toThrow('enough')
  })
})

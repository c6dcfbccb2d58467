import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import type { Reduction } from '../../../shared/model/reduce'
import { parse } from '../../../testing/ir'
import { attempt, compile, tool } from '../../../testing/llvm'
import { MISCOMPILES } from '../../../testing/miscompiles'
import { fileWith, scratchFolder } from '../../../testing/session'
import { Op } from '../../ir/opcodes'
import { splitCommand } from '../../llvm/command'
import { dce } from '../../passes/dce'
import { mem2reg } from '../../passes/mem2reg'
import { Recording } from '../../store/recording'
import { planStages, Recorder } from '../built-in/recorder'
import { checkFunction } from '../check/check'
import { Untrusted } from '../errors'
import { History } from '../history/history'
import { LogImport } from '../import/import-log'
import { IrFile } from '../ir-file'
import { findPasses, optimize } from '../optimize'
import { record } from '../record/record'
import { RecordedCommand } from '../record/recorded-command'
import { standaloneFor } from '../record/standalone'
import { finish, type Progress } from '../work'
import { crashOf } from './crash'
import { reduceFault } from './reduce'
import { bugReport } from './report'

// A reduction runs a tool some hundred times.
vi.setConfig({ testTimeout: 300_000 })

const home = mkdtempSync(join(tmpdir(), 'irscope-home-'))
beforeAll(() => {
  vi.stubEnv('XDG_CONFIG_HOME', home)
  vi.stubEnv('XDG_CACHE_HOME', home)
})
afterAll(() => rmSync(home, { recursive: true }))

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'cases', name), 'utf8')
const lineCount = (text: string) => text.trimEnd().split('\n').length
const task = (signal = new AbortController().signal, onProgress = (_: Progress) => {}) => ({
  signal,
  scratch: scratchFolder(),
  onProgress,
})

function emptyRecording() {
  const made = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
  onTestFinished(() => made.close())
  return made
}

async function recording(line: string, text: string, name = 'input.ll') {
  const folder = dirname(fileWith(text, name))
  const made = emptyRecording()
  const command = { words: [...splitCommand(line), name], folder }
  const { recorded } = await record(command, { ...task(), recording: made, functions: [], attached: false })
  return { history: new History(made.read), recorded }
}

/** Does what the first line of the file says. */
function runLine({ text }: Reduction) {
  const path = fileWith(text)
  const [program, ...args] = splitCommand(/^; RUN: (.*)/.exec(text)![1])
  const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: '1' }
  return spawnSync(program, args.with(args.indexOf('%s'), path), { encoding: 'utf8', env })
}

async function expectMiscompiled(result: Reduction) {
  const { function: name, args } = result.counterexample!
  const [before, after] = [result.text, runLine(result).stdout].map((text) => parse(text).findGlobal(name)!)
  expect((await checkFunction(before, after, { args })).verdict).toBe('refuted')
}

const CLAMP = MISCOMPILES.find(({ name }) => name.startsWith('instcombine-clamp'))!.text

test('a miscompilation in the middle of 1,000 lines reduces to under 30', async () => {
  const program = compile(fixture('inventory.c'), ['-g'], 14).replace(/^declare .*@buried.*\n/m, '')
  // Its arguments come from memory, or inlining would fold it away.
  const caller = `@given = global <3 x i32> <i32 42, i32 3, i32 9>
define internal i32 @buried() alwaysinline {
  %all = load <3 x i32>, <3 x i32>* @given
  ${[0, 1, 2].map((lane) => `%a${lane} = extractelement <3 x i32> %all, i32 ${lane}`).join('\n')}
  %out = call i32 @f(i32 %a0, i32 %a1, i32 %a2)
  ret i32 %out
}`
  const clamp = /^define [^]*?^}/m
    .exec(CLAMP)![0]
    .replace('define', 'define internal')
    .replace('noinline', 'alwaysinline')
  const text = tool('opt-14', ['-passes=always-inline', '-S'], [program, caller, clamp].join('\n'))
  expect(lineCount(text)).toBeGreaterThan(1000)
  const timeline = await recording('opt-14 -passes=sroa,instcombine,simplifycfg -disable-output', text)
  const result = await reduceFault(timeline, {}, task())
  expect(lineCount(result.text)).toBeLessThan(15)
  expect(result).toMatchObject({
    pass: 'InstCombinePass',
    command: 'opt-14 -passes=instcombine -S %s',
    to: { passes: 1 },
  })
  expect(result.runs).toBeLessThan(200)
  await expectMiscompiled(result)
  expect(result.report.match(/^#.*/gm)).toEqual([
    '# `InstCombinePass` miscompiles a function',
    ...['## Command', '## Before (`before.ll`)', '## After', '## What differs'],
  ])
  expect(result.report).toContain(`@f(${result.counterexample!.args})`)
})

test("clang's fault is shown by the opt of its version, and a cancelled reduction keeps the best so far", async () => {
  const timeline = await recording('clang-14 -O1 -w -S -emit-llvm -o out.ll', CLAMP)
  const stop = new AbortController()
  const onProgress = ({ label }: Progress) => void (label.startsWith('Reducing branches') && stop.abort())
  const result = await reduceFault(timeline, {}, task(stop.signal, onProgress))
  expect(result).toMatchObject({ wasCancelled: true, tool: expect.stringMatching(/^opt-14 /) as string })
  expect(result.report).toContain('first seen in `clang-14')
  await expectMiscompiled(result)
})

test('a crash keeps its signature, and its command needs trust', async () => {
  const text = compile('int g(int *a, int n) { int s = 0; while (n--) s += a[n]; return s; }', ['-g'], 19)
  const timeline = await recording(
    'opt-19 -passes=sroa,loop(loop-simplifycfg),gvn -S',
    text + fixture('indirect-loop.ll'),
  )
  const foreign = new RecordedCommand(timeline.recorded.recording, timeline.recorded.origin, false)
  await expect(reduceFault({ ...timeline, recorded: foreign }, {}, task())).rejects.toThrow(Untrusted)

  const result = await reduceFault(timeline, {}, task())
  expect(result).toMatchObject({ kind: 'crash', crash: 'SIGSEGV', command: 'opt-19 -passes=loop-simplifycfg -S %s' })
  expect(lineCount(result.text)).toBeLessThan(20)
  expect(runLine(result)).toMatchObject({
    signal: 'SIGSEGV',
    stderr: expect.stringContaining('LoopSimplifyCFGPass') as string,
  })
})

test('crashes differ by their message, or else by their place, but not by addresses and numbers', () => {
  const trace = (base: string, offset: string) =>
    `Stack dump:\n0 libLLVM.so 0x00007f${base}3c6\n1 libLLVM.so 0x00007f${base}${offset}\n`
  const signature = (output: string) => crashOf(139, output).signature
  expect(signature(trace('84dbab7', '311'))).toBe(signature(trace('40e26b7', '311')))
  expect(signature(trace('84dbab7', '311'))).not.toBe(signature(trace('84dbab7', '04b')))
  expect(signature('LLVM ERROR: Cannot select: t5: i32 = a t1')).toBe(
    signature('fatal error: error in backend: Cannot select: t71: i32 = a t8, t9'),
  )
  expect(signature('LLVM ERROR: it failed on f at 3')).toBe(signature('LLVM ERROR: it failed on main at 40'))
  expect(signature('LLVM ERROR: Cannot select: t5: i32 = a')).not.toBe(
    signature('LLVM ERROR: Cannot select: t5: i32 = b'),
  )
})

test('rustc gets an opt that knows its passes', async () => {
  const source = '#[no_mangle] pub fn f(n: u32) -> u32 { n.wrapping_mul(8) }'
  const { recorded } = await recording('rustc -O --crate-type=lib --emit=llvm-ir', source, 'a.rs')
  const opt = await standaloneFor(recorded, 1, task())
  expect(parseInt(opt.version)).toBe(parseInt(recorded.origin.tool.version))
  expect(opt.passesFor('PromotePass').map(({ text }) => text)).toEqual(['mem2reg'])
})

function setPath(path: string) {
  const old = process.env.PATH
  vi.stubEnv('PATH', path)
  onTestFinished(() => void vi.stubEnv('PATH', old))
}

test('a fault that takes two built-in passes keeps both, with no LLVM', async () => {
  setPath('')
  // This dce goes wrong only on a module that mem2reg has just worked on, as if it used a stale analysis.
  const promoted = new WeakSet()
  const { run } = mem2reg
  const spies = [
    vi.spyOn(mem2reg, 'run').mockImplementation((edit, analyses) => (promoted.add(edit.module), run(edit, analyses))),
    vi.spyOn(dce, 'run').mockImplementation((edit) => {
      const sub = edit.body.instructions().find((inst) => edit.body.opcode(inst) === Op.Sub)
      if (!sub || !promoted.has(edit.module)) return
      edit.rewrite({ rule: 'unused', subject: sub, reason: '' })
      edit.update(sub, { opcode: Op.Add })
    }),
  ]
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
  const text =
    'define i8 @g(i8 %x, i8 %y) {\n  %a = mul i8 %x, 3\n  %b = sub i8 %a, %y\n  %c = xor i8 %b, 5\n  ret i8 %c\n}\n'
  const made = emptyRecording()
  const file = await IrFile.read(fileWith(text))
  const passes = findPasses(['instsimplify', 'mem2reg', 'early-cse', 'dce', 'simplifycfg'])
  const recorder = Recorder.start(made.write, file)
  finish(recorder.recordInput(file, []))
  planStages(made.write, 0, passes, false)
  finish(optimize(file.module, passes, { overrideOptnone: false, recorder }))

  const result = await reduceFault({ history: new History(made.read), recorded: null }, {}, task())
  expect(result.command).toBe('irscope opt --passes mem2reg,dce %s')
  expect(result.text).toMatch(/bb0:\n {2}%v0 = sub i8 %a\d, %a\d\n {2}ret i8 %v0\n}\n$/)
})

test('with no opt, the miscompilation of a log is reported as it was recorded', async () => {
  const flags = ['-passes=instcombine', '-print-changed', '-print-module-scope', '-disable-output']
  const path = fileWith(attempt('opt-14', flags, `${CLAMP}\n@unused = global i8 0\n`).stderr, 'a.log')
  const made = emptyRecording()
  finish(new LogImport(made.write, path).read(path))
  setPath('')
  const result = await reduceFault({ history: new History(made.read), recorded: null }, {}, task())
  expect(result).toMatchObject({ command: null, unreproduced: expect.stringContaining('none is installed') as string })
  expect(result.text).toContain('%outside = xor i1 %inside, true')
  expect(result.text).not.toMatch(/RUN:|@unused/)
  expect(result.report).toContain('It is not reduced')
})

test('a recording without a fault has nothing to reduce', async () => {
  const timeline = await recording('opt-14 -passes=sroa -S', CLAMP)
  await expect(reduceFault(timeline, {}, task())).rejects.toThrow(/^there is nothing to reduce/)
})

test('a report holds no home folder, and text from the input cannot leave its code block', () => {
  vi.stubEnv('HOME', '/home/ada')
  const text = Buffer.from('@s = constant [13 x i8] c"/home/ada/```"\n')
  const outcome = crashOf(1, 'LLVM ERROR: `<b>` in /home/ada/a.c\n```\n# heading')
  const facts = { pass: 'P', tool: 'opt', command: 'opt -load=/home/ada/p.so', seenIn: null }
  const report = bugReport({ text, witness: null, invocation: { passes: [], options: [] }, outcome }, facts)
  expect(report).not.toContain('ada')
  expect(report).toContain('crashes: `` `<b>` in /xxxx/xxx/a.c ``')
  expect(report).toContain('````llvm\n@s = constant [13 x i8] c"/xxxx/xxx/```"\n````')
  expect(report).toContain('\n```\n# heading\n````')
})

test("a report masks other people's home folders too, and a constant keeps its length", () => {
  const text = Buffer.from('@s = constant [15 x i8] c"/Users/zo\\C3\\AB/a.c"\n')
  const outcome = crashOf(1, 'LLVM ERROR: in /home/bob/a.c')
  const facts = { pass: 'P', tool: 'opt', command: 'opt', seenIn: null }
  const report = bugReport({ text, witness: null, invocation: { passes: [], options: [] }, outcome }, facts)
  expect(report).toContain('[15 x i8] c"/xxxxx/xxxx/a.c"')
  expect(report).not.toContain('bob')
})

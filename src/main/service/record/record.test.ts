import { execSync } from 'node:child_process'
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { attempt, compile, tool } from '../../../testing/llvm'
import { fileWith, idle, scratchFolder, sessionOn } from '../../../testing/session'
import { splitCommand } from '../../llvm/command'
import { addTool, removeTool } from '../../llvm/settings'
import { Recording } from '../../store/recording'
import { Untrusted } from '../errors'
import { History } from '../history/history'
import { listSteps } from '../history/step-summaries'
import { irStepNumber } from '../history/step-text'
import { copyRecording, readRecording } from '../saved'
import { fetchToFile } from './fetch-to-file'
import { record } from './record'
import { RecordedCommand } from './recorded-command'
import { fetchTextAfter } from './show'
import { recordCommandToFile } from './to-file'

const PROGRAM = `
int g(int);
static int square(int x) { return x * x; }
int f(int *a, int n) {
  int sum = 0;
  for (int i = 0; i < 3; i++) sum += square(a[i]);
  for (int i = 0; i < n; i++) sum += g(i);
  return sum;
}
int h(int x) { return square(x) * 8; }
`

const home = mkdtempSync(join(tmpdir(), 'irscope-home-'))
beforeAll(() => {
  vi.stubEnv('XDG_CONFIG_HOME', home)
  vi.stubEnv('XDG_CACHE_HOME', home)
})
afterAll(() => rmSync(home, { recursive: true }))

const task = (signal = new AbortController().signal) => ({ signal, scratch: scratchFolder(), onProgress: () => {} })

function folderWith(files: Record<string, string>) {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 })
  return folder
}

async function recordIn(folder: string, line: string, functions: string[] = [], given = task()) {
  const recording = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
  onTestFinished(() => recording.close())
  const done = await record({ words: splitCommand(line), folder }, { ...given, recording, functions, attached: false })
  const history = () => new History(recording.read)
  const steps = (only?: string) => listSteps(history(), { only })
  const text = (name: string, step: number) =>
    plain(recording.read.functionState(history().part(name), step)?.text.toString() ?? '')
  const story = (name: string) => steps(name).map(({ step, pass, changed }) => [pass, changed, text(name, step)])
  return { ...done, read: recording.read, steps, text, story }
}

/** Less comments, and the numbers that depend on the rest of the module. */
const plain = (ir: string) =>
  ir
    .replace(/ *; (?:Function Attrs|preds).*/g, '')
    .replace(/([#!])\d+/g, '$1')
    .trim()
const definition = (module: string, name: string) =>
  plain(new RegExp(`^define [^@]*@${name}\\(.*?^}$`, 'ms').exec(module)?.[0] ?? '')
const snapshot = (folder: string) => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs])

describe.each([14, 19, 22])('opt-%i', (version) => {
  const command = `opt-${version} -O2 in.ll -o out.bc`
  const inputs = () => folderWith({ 'in.ll': compile(PROGRAM, [], version) })

  test('a function that is fetched later has the same story as in a whole recording', async () => {
    const folder = inputs()
    const whole = await recordIn(folder, command)
    const outline = await recordIn(folder, command, ['h'])
    expect(outline.recorded.facts().fetched).toEqual(['h'])
    await outline.recorded.fetch(['f'], task())
    await outline.recorded.fetch(null, task())

    expect(outline.read.lastStep()).toBe(whole.read.lastStep())
    for (const name of ['f', 'h']) expect(outline.story(name)).toEqual(whole.story(name))
    expect(outline.text('square', outline.read.lastStep())).toBe('')
    const result = tool(`opt-${version}`, ['-O2', '-S', join(folder, 'in.ll')])
    expect(whole.text('f', whole.read.lastStep())).toBe(definition(result, 'f'))
    const bitcode = tool(`opt-${version}`, ['-O2', '-f', join(folder, 'in.ll')])
    expect(readFileSync(join(folder, 'out.bc'), 'latin1')).toBe(bitcode)
  })

  test('a step gives its whole module, and the command that prints it', async () => {
    const { recorded, steps, text } = await recordIn(inputs(), command)
    const chosen = ['SROAPass', 'GlobalOptPass', 'InlinerPass', 'LoopFullUnrollPass'].map(
      (pass) => steps('f').find((step) => step.pass === pass)!.step,
    )
    for (const step of chosen) {
      const module = (await recorded.moduleAt(step, task())).toString()
      expect(attempt(`opt-${version}`, ['-disable-output'], module).stderr).toBe('')
      expect(definition(module, 'f')).toBe(text('f', step))
    }
    const printed = execSync(`exec 2>&1; ${recorded.commandFor(chosen[0])}`, { maxBuffer: 1e8 }).toString()
    expect(printed).toContain((await recorded.moduleAt(chosen[0], task())).toString())
  })
})

test('text IR is written as it would have been, though a trace changes how IR is printed', async () => {
  const folder = folderWith({ 'in.ll': compile(PROGRAM) })
  await recordIn(folder, 'opt-22 -O2 -S in.ll -o out.ll', ['h'])
  expect(readFileSync(join(folder, 'out.ll'))).toEqual(execSync('opt-22 -O2 -S in.ll', { cwd: folder }))
})

test.each([14, 22])(
  'clang-%i is followed through code generation, and its remarks find their line',
  async (version) => {
    const folder = folderWith({ 'a.c': `${PROGRAM}int w() { int unused; return 0; }` })
    const command = `clang-${version} -O2 -Wall -c a.c`
    const { recorded, steps, read, text } = await recordIn(folder, command, ['f'])
    execSync(`${command} -w -o plain.o`, { cwd: folder })
    expect(readFileSync(join(folder, 'a.o'))).toEqual(readFileSync(join(folder, 'plain.o')))
    expect(recorded.facts().messages).toBe(execSync(`${command} 2>&1`, { cwd: folder }).toString())

    const selection = steps('f').find((step) => step.pass.includes('Instruction Selection'))!
    expect(text('f', selection.step)).toContain('# Machine code for function f')
    await expect(recorded.moduleAt(selection.step, task())).rejects.toThrow('machine code')
    const last = irStepNumber({ read }, 'last')
    expect(last).toBeLessThan(read.lastStep())
    expect(definition((await recorded.moduleAt(last, task())).toString(), 'f')).toContain('ret i32')
    const prepared = read.steps().find((step) => /CodeGen Prepare/.test(step.pass))!
    expect(definition((await recorded.moduleAt(prepared.id, task())).toString(), 'f')).toBe(text('f', prepared.id))

    const { rows } = read.remarks({ part: null, step: null }, 0, 100)
    expect(rows).toContainEqual(expect.objectContaining({ pass: 'InlinerPass', kind: 'passed', file: 'a.c', line: 6 }))
    expect(rows).toContainEqual(expect.objectContaining({ pass: 'LoopVectorizePass', kind: 'missed', line: 7 }))
    expect(steps('f').find((step) => step.pass === 'LoopVectorizePass')).toMatchObject({ changed: false })
    expect(text('f', prepared.id)).not.toContain('!dbg')
  },
)

test('a rerun writes nothing beside the command, and refuses a changed header or tool', async () => {
  const folder = folderWith({
    'a.c': '#include "a b.h"\nint f(int x) { return x * N; }',
    'main.c': 'int f(int); int main(int n) { return f(n); }',
    'a b.h': '#define N 8',
    clang: '#!/bin/sh\nexec clang-22 "$@"',
  })
  const flags = '-O1 -w -g -gsplit-dwarf -MD -save-temps -ftime-trace -fstack-usage -fsave-optimization-record'
  const { recorded, read, status, text } = await recordIn(folder, `./clang ${flags} a.c main.c -o program`, ['main'])
  expect([status, read.modules().map(({ name }) => name)]).toEqual([0, ['a.c', 'main.c']])

  writeFileSync(join(folder, 'a b.h'), '#define N 9')
  await expect(recorded.fetch(['f'], task())).rejects.toThrow('a b.h has changed')
  writeFileSync(join(folder, 'a b.h'), '#define N 8')
  const before = snapshot(folder)
  await recorded.fetch(['f'], task())
  expect(snapshot(folder)).toEqual(before)
  expect(text('f', read.steps().find((step) => step.pass === 'GlobalDCEPass')!.id)).toMatch(/shl nsw i32 %0, 3/)

  writeFileSync(join(folder, 'clang'), '#!/bin/sh\nexec clang-22 -O0 "$@"')
  await expect(recorded.moduleAt(5, task())).rejects.toThrow('clang has changed')
})

test('the loop passes of LLVM 16 are steps of their function', async () => {
  const folder = folderWith({ 'in.ll': compile(PROGRAM, [], 14) })
  const { read, steps } = await recordIn(folder, 'opt-16 -O1 -disable-output in.ll')
  expect(read.definitions().map(({ name }) => name)).toEqual(['f', 'square', 'h'])
  expect(steps('f').map(({ pass }) => pass)).toContain('LoopRotatePass')
})

test('a command that overwrites its input through a link is traced before it does', async () => {
  // The trace starts late, so that it would lose any race.
  const opt = '#!/bin/sh\ncase "$*" in *-debug-pass-manager*) sleep 0.5;; esac\nexec opt-22 "$@"'
  const folder = folderWith({ 'in.ll': compile(PROGRAM), opt })
  symlinkSync('in.ll', join(folder, 'link.ll'))
  const { text, read } = await recordIn(folder, './opt -passes=no-op-function,sroa -S in.ll -o link.ll')
  expect([1, read.lastStep()].map((step) => text('f', step).includes('alloca'))).toEqual([true, false])
})

test("a recording does not replace the command's own output", async () => {
  const folder = folderWith({ 'a.c': 'int f(void) { return 1; }' })
  const destination = { path: join(folder, 'a.o'), kind: 'recording', input: null } as const
  const recording = recordCommandToFile({ words: ['clang-22', '-c', 'a.c'], folder }, [], destination, task())
  await expect(recording).rejects.toThrow('is not a recording')
  expect(readFileSync(destination.path).toString('latin1', 1, 4)).toBe('ELF')
})

test('a change is noticed in an input whose path holds an equals sign', async () => {
  const folder = folderWith({ 'level=2.ll': compile(PROGRAM) })
  const { recorded } = await recordIn(folder, 'opt-22 -passes=sroa -disable-output level=2.ll', ['h'])
  writeFileSync(join(folder, 'level=2.ll'), compile(PROGRAM.replace('* 8', '* 9')))
  await expect(recorded.fetch(['f'], task())).rejects.toThrow('level=2.ll has changed')
})

test('a run that goes another way is refused', async () => {
  const folder = folderWith({ 'in.ll': compile(PROGRAM), opt: '#!/bin/sh\nexec opt-22 $EXTRA "$@"' })
  const { recorded } = await recordIn(folder, './opt -O1 -disable-output in.ll', ['h'])
  vi.stubEnv('EXTRA', '-passes-ep-pipeline-start=globaldce')
  onTestFinished(() => void vi.stubEnv('EXTRA', ''))
  await expect(recorded.fetch(['f'], task())).rejects.toThrow('is now GlobalDCEPass')
  expect(recorded.facts().fetched).toEqual(['h'])
})

test('rustc gives each of its modules, and the library that it would have made', async () => {
  const crate = `
    pub mod a { #[no_mangle] #[inline(never)] pub fn mix(x: u32) -> u32 { let y = x; y.wrapping_mul(8) } }
    pub mod b { #[no_mangle] #[inline(never)] pub fn twice(x: u32) -> u32 { crate::a::mix(x) ^ crate::a::mix(!x) } }`
  const folder = folderWith({ 'm.rs': crate })
  const command = 'rustc -O -C codegen-units=4 --crate-type=lib m.rs --out-dir .'
  const { recorded, read, steps, text } = await recordIn(folder, command, ['twice'])
  const library = readFileSync(join(folder, 'libm.rlib'))
  execSync(command, { cwd: folder })
  expect(readFileSync(join(folder, 'libm.rlib'))).toEqual(library)
  expect(read.modules()).toHaveLength(2)

  const before = snapshot(folder)
  await recorded.fetch(['mix'], task())
  const { step } = steps('mix').find(({ pass }) => pass === 'InstCombinePass')!
  expect(text('mix', step)).toMatch(/shl i32 %\w+, 3/)
  expect(definition((await recorded.moduleAt(step, task())).toString(), 'mix')).toBe(text('mix', step))
  for (const name of ['mix', 'twice']) expect(steps(name).some(({ pass }) => /Selection/.test(pass))).toBe(true)
  expect(snapshot(folder)).toEqual(before)
})

describe('a crash ends the timeline at its pass, with the IR that went in', () => {
  const folder = () =>
    folderWith({
      'in.ll': `declare i32 @llvm.amdgcn.workitem.id.x()
        define i32 @f() {\n%a = call i32 @llvm.amdgcn.workitem.id.x()\n%b = mul i32 %a, 8\nret i32 %b\n}
        define void @other() {\nret void\n}`,
    })

  test.each([
    [
      'opt-22 -passes=instcombine,trigger-crash-function -disable-output',
      'TriggerCrashFunctionPass',
      'Stack dump',
      'shl',
    ],
    ['llc-22 -mtriple=x86_64', 'X86 DAG->DAG Instruction Selection', 'Cannot select', 'mul'],
  ])('%s', async (command, pass, message, opcode) => {
    vi.stubEnv('LLVM_DISABLE_SYMBOLIZATION', '1')
    const { recorded, status, steps, text } = await recordIn(folder(), `${command} in.ll`, ['other'])
    const last = steps().at(-1)!
    expect(status).toBeGreaterThan(128)
    expect(last).toMatchObject({ pass, unit: 'f', failure: expect.stringContaining(message) })
    expect(text('f', last.step)).toContain(`%b = ${opcode} `)
    expect((await recorded.moduleAt(last.step, task())).toString()).toContain(`%b = ${opcode} `)
  })
})

test('a command that cannot be recorded says why', async () => {
  const folder = folderWith({ 'bad.c': 'int f( {', 'in.ll': compile(PROGRAM) })
  await expect(recordIn(folder, 'make')).rejects.toThrow('must start with opt')
  await expect(recordIn(folder, 'opt-999 in.ll')).rejects.toThrow('not installed')
  await expect(recordIn(folder, 'clang-22 -c bad.c')).rejects.toThrow(/before its first pass\nbad.c:1:8: error/)
  await expect(recordIn(folder, 'opt-22 -passes=nope in.ll')).rejects.toThrow("unknown pass name 'nope'")
  await expect(recordIn(folder, 'opt-22 -O1 in.ll', ['squar'])).rejects.toThrow('did you mean square')
})

test("someone else's recording runs its command only when it is trusted", async () => {
  const folder = folderWith({ 'in.ll': compile(PROGRAM) })
  const path = join(folder, 'r.irdb')
  const command = { words: ['opt-22', '-O1', '-disable-output', 'in.ll'], folder }
  await recordCommandToFile(command, ['h'], { path, kind: 'recording', input: null }, task())
  await expect(fetchTextAfter(path, { step: '9', function: 'f' }, task())).rejects.toThrow('irscope fetch')
  expect((await fetchTextAfter(path, { step: '9' }, task())).toString()).toContain('target triple')

  const copy = copyRecording(path, join(folder, 'copy.irdb'))
  const own = RecordedCommand.of(copy)!
  expect(own.trusted).toBe(true)
  const { words, inputs, tool } = own.origin
  for (const change of [
    { words: [...words, '-load=other.so'] },
    { inputs: [] },
    { inputs: [[inputs[0][0], 'another hash']] },
    { tool: { ...tool, hash: 'another hash' } },
  ]) {
    new RecordedCommand(copy, { ...own.origin, ...change }, false).save()
    expect(RecordedCommand.of(copy)!.trusted).toBe(false)
  }
  const hiding = new RecordedCommand(copy, { ...own.origin, words: [...words, '\u202e\n'] }, false)
  await expect(hiding.fetch(['f'], task())).rejects.toThrow('\\u{202e}\\u{a}')
  await expect(own.fetch(['f\u0085-load=other.so'], task())).rejects.toThrow('cannot single out')
  copy.close()

  vi.stubEnv('XDG_CONFIG_HOME', scratchFolder())
  onTestFinished(() => void vi.stubEnv('XDG_CONFIG_HOME', home))
  await expect(fetchTextAfter(path, { step: '9' }, task())).rejects.toThrow(Untrusted)
  await expect(fetchToFile(path, { names: ['f'] }, task())).rejects.toThrow('opt-22 -O1 -disable-output in.ll')
  await fetchToFile(path, { names: [], matching: 'f', trust: true }, task())
  expect((await fetchTextAfter(path, { step: 'last', function: 'f' }, task())).toString()).toContain('@f(')
})

describe('one function of a large module is recorded with no outline', () => {
  const LARGE = `${PROGRAM}char padding[] = "${'x'.repeat(1_600_000)}";`
  const stepsIn = (path: string, only?: string) =>
    readRecording(path, (history) => listSteps(history, { only, all: !only }))
  async function recordLarge(line: string) {
    const folder = folderWith({ 'a.c': LARGE, 'in.ll': compile(LARGE, [], 19) })
    const path = join(folder, 'r.irdb')
    const destination = { path, kind: 'recording', input: null } as const
    await recordCommandToFile({ words: splitCommand(line), folder }, ['h'], destination, task())
    return path
  }

  test.each(['opt-19 -O1 -disable-output in.ll', 'clang-22 -O1 -c a.c'])('%s, which a fetch adds', async (line) => {
    const path = await recordLarge(line)
    const story = stepsIn(path, 'h').map(({ pass, sizeChange }) => [pass, sizeChange])
    expect(stepsIn(path).filter(({ unit }) => unit === 'f')).toEqual([])
    const step = String(stepsIn(path, 'h').find(({ pass }) => pass === 'InlinerPass')!.step)
    const [module, own] = await Promise.all(
      [undefined, 'h'].map((name) => fetchTextAfter(path, { step, function: name }, task())),
    )
    expect(definition(module.toString(), 'h')).toBe(plain(own.toString()))

    const session = await sessionOn(path)
    await session.fetchFunctions({ names: ['f'] })
    await idle(session)
    expect(await session.recordedCommand()).toMatchObject({ fetched: ['f', 'h'], outcome: 'finished' })

    expect(await fetchToFile(path, { names: ['f'] }, task())).toBe(true)
    expect(stepsIn(path, 'f').map(({ pass }) => pass)).toContain('LoopRotatePass')
    const changes = stepsIn(path, 'h').filter(({ changed }) => changed)
    expect(changes.map(({ pass, sizeChange }) => [pass, sizeChange])).toEqual(story)
  })

  test('unless the tool crashes elsewhere', async () => {
    vi.stubEnv('LLVM_DISABLE_SYMBOLIZATION', '1')
    const path = await recordLarge(
      'opt-22 -passes=globalopt,function(sroa,trigger-crash-function) -disable-output in.ll',
    )
    expect(stepsIn(path).at(-1)).toMatchObject({ pass: 'TriggerCrashFunctionPass', unit: 'f' })
  })
})

test('a command may overwrite its input, and a remark may have several lines', async () => {
  const text = compile('void f(int *a, long n) { for (long i = 0; i < n; i++) a[2 * i] += a[i]; }', ['-g'])
  const folder = folderWith({ 'in.ll': text })
  const { recorded, read, steps } = await recordIn(folder, 'opt-22 -O2 -S in.ll -o in.ll')
  expect(readFileSync(join(folder, 'in.ll'), 'utf8')).not.toContain('alloca')
  const { rows } = read.remarks({ part: null, step: null }, 0, 100)
  expect(rows.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/unsafe dependent.* Memory location is/),
  )
  expect(recorded.facts().messages).toBe('')
  await expect(recorded.moduleAt(steps('f').find(({ pass }) => pass === 'SROAPass')!.step, task())).rejects.toThrow(
    'in.ll has changed',
  )
})

describe('in a window', () => {
  test('a real pipeline takes the place of the built-in passes, and gives it back', async () => {
    const session = await sessionOn(fileWith(compile(PROGRAM)))
    const choice = { tool: '/bin/sh', pipeline: { passes: 'sroa,instcombine' } }
    await expect(session.recordPipeline(choice)).rejects.toThrow('not an installed opt')
    choice.tool = (await session.tools()).find(({ kind, version }) => kind === 'opt' && version?.startsWith('22'))!.path
    await session.recordPipeline(choice)
    await idle(session)
    expect(session.timeline({ function: 'h' }).map(({ pass }) => pass)).toEqual([
      'input',
      'SROAPass',
      'InstCombinePass',
    ])
    expect(await session.recordedCommand()).toMatchObject({ outcome: 'finished', fetched: null, pipeline: choice })
    await expect(session.recordPipeline({ ...choice, pipeline: { passes: 'nope' } })).rejects.toThrow('nope')

    await session.recordPipeline(null)
    await idle(session)
    expect([await session.recordedCommand(), session.status().error]).toEqual([null, null])
    expect((await session.recorded.moduleAt(0)).toString()).toContain('@square(')
  })

  test('steps appear while the tool runs; cancel ends all that it started, and keeps them', async () => {
    // It does its work, and then waits on a child.
    const script =
      '#!/bin/sh\nopt-22 "$@"\ncase "$*" in *quiet*) [ -f pid ] && exit; sleep 600 & echo $! > pid; wait;; esac'
    const folder = folderWith({ 'in.ll': compile(PROGRAM), opt: script })
    addTool(join(folder, 'opt'))
    onTestFinished(() => removeTool(join(folder, 'opt')))
    const session = await sessionOn(join(folder, 'in.ll'))
    expect((await session.tools())[0]).toMatchObject({ path: join(folder, 'opt'), configured: true })

    await session.recorded.record({ words: ['./opt', '-O1', '-disable-output', 'in.ll'], folder }, ['h'])
    const pid = await vi.waitUntil(
      () => existsSync(join(folder, 'pid')) && Number(readFileSync(join(folder, 'pid'))),
      20_000,
    )
    await vi.waitUntil(() => session.timeline({ function: 'h' }).length > 50, 20_000)
    session.cancel()
    await idle(session)
    await vi.waitUntil(() => !/^[^Z]/.test(attempt('ps', ['-o', 'stat=', '-p', String(pid)]).stdout), 5000)
    expect(await session.recordedCommand()).toMatchObject({ outcome: 'cancelled', fetched: ['h'] })

    const { step } = session.timeline({ function: 'h' }).findLast(({ changed }) => changed)!
    const slots = async () =>
      (await session.findText({ at: { function: 'h', step, rewrite: null }, text: 'alloca' })).rows.filter(
        (row) => row.function === 'f',
      )
    expect(await slots()).not.toEqual([])
    await session.fetchFunctions({ filter: 'f' })
    expect(await slots()).toEqual([])
    expect(session.timeline({ function: 'f' }).find(({ pass }) => pass === 'SROAPass')).toMatchObject({ changed: true })
  })
})

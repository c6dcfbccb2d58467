import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { attempt } from '../../../testing/llvm'
import { imported } from '../../../testing/logs'
import { MISCOMPILES } from '../../../testing/miscompiles'
import { scratchFolder } from '../../../testing/session'
import { splitCommand } from '../../llvm/command'
import { Recording } from '../../store/recording'
import { Untrusted } from '../errors'
import { History } from '../history/history'
import { record } from '../record/record'
import { findCulprit } from './culprit'

const home = mkdtempSync(join(tmpdir(), 'irscope-home-'))
beforeAll(() => {
  vi.stubEnv('XDG_CONFIG_HOME', home)
  vi.stubEnv('XDG_CACHE_HOME', home)
})
afterAll(() => rmSync(home, { recursive: true }))

const task = (more = {}) => ({
  signal: new AbortController().signal,
  scratch: scratchFolder(),
  onProgress: () => {},
  ...more,
})
const find = (timeline, request = {}, more = {}) => findCulprit(timeline, { seconds: 600, ...request }, task(more))
const [CLAMP, CONSTRAINT] = ['instcombine-clamp', 'constraint'].map((start) =>
  MISCOMPILES.find(({ name }) => name.startsWith(start)),
)

async function recorded(line, files) {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 })
  const recording = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
  onTestFinished(() => recording.close())
  const done = await record(
    { words: splitCommand(line), folder },
    { ...task(), recording, functions: [], attached: false },
  )
  return { history: new History(recording.read), recorded: done.recorded, folder }
}

const byOpt = ({ text, passes }, version, opt = `opt-${version}`, files = {}) =>
  recorded(`${opt} -S -passes=${passes} in.ll`, { 'in.ll': text, ...files })

describe('a recorded opt', () => {
  test.each(MISCOMPILES)('$name is put down to $guilty', async (bug) => {
    const result = await find(await byOpt(bug, bug.wrongIn[0]), { function: 'f' })
    expect(result).toMatchObject({ verdict: 'found', pass: bug.guilty, unit: 'f', needsPipeline: false })
    expect(result.divergence.before.value).not.toBe(result.divergence.after.value)
  })

  test('a fixed version is cleared', async () => {
    expect(await find(await byOpt(CLAMP, 22), { function: 'main' })).toMatchObject({ verdict: 'none', pass: null })
  })

  test('a debug counter singles out one change', async () => {
    const text = CONSTRAINT.text.replace(
      '  %half =',
      '  %again = icmp sge i64 %n, 0\n  call void @llvm.assume(i1 %again)\n$&',
    )
    const { counter } = await find(await byOpt({ ...CONSTRAINT, text }, 22))
    expect(counter).toMatchObject({ name: 'conds-eliminated', added: ['%code = select i1 true, i32 10, i32 20'] })
    expect(counter.index).toBeGreaterThan(0)
  })

  test('a pass that is right alone needs the full pipeline', async () => {
    const script =
      '#!/bin/sh\ncase "$*" in *in.ll*) exec opt-14 "$@";; *-passes=*instcombine*-S*) exec cat;; *) exec opt-14 "$@";; esac\n'
    const result = await find(await byOpt(CLAMP, 14, './opt', { opt: script }))
    expect(result).toMatchObject({ verdict: 'found', pass: 'InstCombinePass', needsPipeline: true })
  })

  test("someone else's command is not run", async () => {
    const timeline = await byOpt(CLAMP, 14)
    timeline.recorded.trusted = false
    await expect(find(timeline)).rejects.toThrow(Untrusted)
    await expect(find(timeline, { test: ['true'] })).rejects.toThrow(Untrusted)
  })

  test('once the input is gone, the dumps of a function still tell', async () => {
    const timeline = await byOpt(CONSTRAINT, 22)
    rmSync(join(timeline.folder, 'in.ll'))
    expect(await find(timeline, { function: 'f', args: 'i64 5' })).toMatchObject({
      verdict: 'found',
      needsPipeline: null,
    })
    expect((await find(timeline, { function: 'main' })).verdict).toBe('unknown')
  })
})

describe('a log', () => {
  function fromLog(flags, request, text = CLAMP.text.replace(' noinline', '')) {
    const { stderr } = attempt('opt-14', ['-disable-output', `-passes=${CLAMP.passes}`, ...flags], text)
    return find({ history: imported(stderr), recorded: null }, request)
  }

  test('of whole modules is searched from main', async () => {
    const result = await fromLog(['-print-after-all', '-print-module-scope'], {})
    expect(result).toMatchObject({ verdict: 'found', pass: 'InstCombinePass', function: 'main' })
  })

  test('of fragments is judged function by function', async () => {
    const result = await fromLog(['-print-changed'], {})
    expect(result).toMatchObject({ verdict: 'found', pass: 'InstCombinePass', function: 'f' })
    expect((await fromLog(['-print-changed'], { function: 'main' })).verdict).toBe('unknown')
  })

  test('blames no pass for the work of one that it leaves out', async () => {
    const result = await fromLog(['-print-after=sroa,dce', '-print-before=sroa,dce', '-print-module-scope'], {})
    expect(result.verdict).toBe('unknown')
    expect(result.reason).toMatch(/leaves out/)
  })
})

describe("the user's own test", () => {
  const linked = () => recorded('clang-14 -w -O1 in.ll -o app', { 'in.ll': CLAMP.text })
  const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')])

  test('is given the output as {}', async () => {
    const result = await find(await byOpt(CLAMP, 14), { test: ['lli-14', '{}'] })
    expect(result).toMatchObject({ verdict: 'found', pass: 'InstCombinePass', step: 4, bisectLimit: 4 })
  })

  test('runs the real output, which is as it was afterwards, and after a cancel', async () => {
    const timeline = await linked()
    const before = contents(timeline.folder)
    expect(await find(timeline, { test: ['./app'] })).toMatchObject({
      verdict: 'found',
      pass: 'InstCombinePass',
      unit: 'f',
    })
    expect(contents(timeline.folder)).toEqual(before)

    const stop = new AbortController()
    const search = find(timeline, { test: ['sleep', '600'] }, { signal: stop.signal })
    await vi.waitUntil(() => readdirSync(timeline.folder).includes('app.irscope-original'), { timeout: 50_000 })
    stop.abort(new Error('enough'))
    await expect(search).rejects.toThrow('enough')
    expect(contents(timeline.folder)).toEqual(before)

    writeFileSync(join(timeline.folder, 'app.irscope-original'), 'older')
    await expect(find(timeline, { test: ['./app'] })).rejects.toThrow(/rename that back/)
    expect(contents(timeline.folder)).toEqual(expect.arrayContaining([...before, ['app.irscope-original', 'older']]))
  })

  test('blames no pass for undefined behaviour that it exposes', async () => {
    const text = `define i1 @f(i32 %x) {\n  %y = add nsw i32 %x, 1\n  %c = icmp sgt i32 %y, %x\n  ret i1 %c\n}
define i32 @main() {\n  %c = call i1 @f(i32 2147483647)\n  br i1 %c, label %a, label %b\na:\n  ret i32 1\nb:\n  ret i32 0\n}`
    const timeline = await byOpt({ text, passes: 'instsimplify' }, 22)
    const request = { test: ['grep', '-q', 'icmp', '{}'] }
    expect(await find(timeline, request)).toMatchObject({
      verdict: 'source-ub',
      pass: 'InstSimplifyPass',
      bisectLimit: 1,
    })
  })

  test('finds a step of llc, which no check can confirm', async () => {
    const text = `define i32 @f(i32 %x, i32 %y) {\n  %c = icmp slt i32 %x, 0\n  %z = select i1 %c, i32 %x, i32 %y\n  ret i32 %z\n}`
    const command = `llc-22 -mtriple=x86_64 -x86-cmov-converter-force-all in.ll -o out.s`
    const result = await find(await recorded(command, { 'in.ll': text }), { test: ['grep', '-q', 'cmov', 'out.s'] })
    expect(result).toMatchObject({ verdict: 'unknown', pass: 'X86 cmov Conversion', scope: 'machine', unit: 'f' })
  })

  test.each([
    ['true', 'none', /passes with every pass/],
    ['false', 'unknown', /Even with every optional pass left out/],
  ])('that is always %s finds nothing', async (word, verdict, reason) => {
    const timeline = await byOpt(CONSTRAINT, 22)
    const result = await find(timeline, { test: [word, '{}'] })
    expect([result.verdict, result.step]).toEqual([verdict, null])
    expect(result.reason).toMatch(reason)
  })

  test('that does not exist is named in plain words', async () => {
    const search = find(await byOpt(CONSTRAINT, 22), { test: ['./absent', '{}'] })
    await expect(search).rejects.toThrow(/cannot run \.\/absent in .*: no such file or directory/)
  })
})

import { readdirSync, readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { attempt, compile, tool } from '../../../testing/llvm'
import { place } from '../../text/diagnostics'
import { parseModule } from '../../text/parser/module'
import { verifyFunction, verifyGlobals, verifyModule } from '.'

/**
 * A file of cases is a valid module once its marked lines are left out. Each marked line is then put back alone:
 * `error` and `warning` are expected on that line, and `elsewhere` is an error on another.
 */
const MARK = / ; (error|warning|elsewhere): (.*)/
const CASES = new URL('cases/', import.meta.url)
const files = readdirSync(CASES).map((name) => ({
  name,
  lines: readFileSync(new URL(name, CASES), 'utf8').split('\n'),
}))

const keeping = (lines, kept) => lines.map((line, index) => (MARK.test(line) && index !== kept ? '' : line)).join('\n')
const assemble = (text, version = 22) => attempt(`llvm-as-${version}`, ['-disable-output'], text)
const problems = (text) => place(Buffer.from(text), verifyModule(parse(text)))
const messages = (text) => problems(text).map(({ severity, message }) => `${severity}: ${message}`)

describe.each(files)('$name', ({ lines }) => {
  test('is valid without its marked lines', () => {
    expect(problems(keeping(lines, -1))).toEqual([])
    expect(assemble(keeping(lines, -1)).stderr).toBe('')
  })

  const marked = lines.map((line, index) => ({ index, mark: MARK.exec(line) })).filter(({ mark }) => mark)
  test.each(marked)('$mark.2', ({ index, mark: [, kind, message] }) => {
    const text = keeping(lines, index)
    expect(problems(text)).toContainEqual(
      expect.objectContaining({
        message: expect.stringContaining(message),
        severity: kind === 'warning' ? 'warning' : 'error',
        ...(kind !== 'elsewhere' && { line: index + 1 }),
      }),
    )
    const { ok, stderr } = assemble(text)
    if (kind !== 'warning') expect(ok).toBe(false)
    else if (message.includes('older LLVM')) {
      expect([ok, attempt('llvm-as-14', ['-opaque-pointers', '-disable-output'], text).ok]).toEqual([false, true])
    } else expect([ok, stderr]).toEqual([true, expect.stringContaining('ignoring invalid debug info')])
  })
})

const PROGRAM = `
  struct Guard { int *count; ~Guard() { --*count; } };
  int risky(int);
  template <class T> T twice(T x) { return x + x; }
  int sum(int *values, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
      Guard guard{values};
      try { total += twice(risky(values[i])); } catch (int code) { __atomic_fetch_add(values, code, __ATOMIC_SEQ_CST); }
    }
    return total;
  }`

test.each(
  [14, 19, 22].flatMap((version) => ['x86_64-linux-gnu', 'x86_64-windows-msvc'].map((target) => [version, target])),
)('what clang %i makes for %s has no problem, before and after opt', (version, target) => {
  const text = compile(PROGRAM, ['-xc++', '-g', '-target', target], version)
  expect(messages(text)).toEqual([])
  expect(messages(tool(`opt-${version}`, ['-S', '-O2'], text))).toEqual([])
})

test('the signatures that LLVM upgrades are valid', () => {
  const text = `
    declare i32 @llvm.ctlz.i32(i32)
    declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i32, i1)
    define void @f(i8* %p) {
      call i32 @llvm.ctlz.i32(i32 1)
      call void @llvm.memset.p0i8.i32(i8* %p, i8 0, i32 1, i32 1, i1 false)
      ret void
    }`
  expect([messages(text), assemble(text).ok]).toEqual([[], true])
})

test('a newer rule is an error once the syntax rules out the versions that lack it', () => {
  const text = '@g = hidden dllexport global i8 0\n'
  expect(messages(text)).toEqual(['warning: @g cannot be both hidden and dllexport (only older LLVM accepts this)'])
  expect(messages(`${text}declare void @f() memory(none)`)).toEqual(['error: @g cannot be both hidden and dllexport'])
})

test('one run reports many errors, and its pieces add up to it', () => {
  const module = parse('@g = common global i8 1\ndefine i8 @f() {\n  %a = zext i8 0 to i1\n  ret void\n}')
  const all = verifyModule(module)
  expect(all).toHaveLength(3)
  expect([...verifyGlobals(module), ...verifyFunction(module.findGlobal('f'))]).toEqual(all)
})

test('what the parser reported gets no second error', () => {
  const parsed = parseModule(
    Buffer.from(`
      define i32 @f(ptr %p) !dbg !1 {
        %s = alloca %struct.gone, !dbg !2
        %q = getelementptr %struct.gone, ptr %s, i32 0, i32 3
        %x = levitate i32 1
        %y = call i32 @gone(i32 %x, i32 %nowhere) #4, !range !3
        %z = load i32, ptr %q, !tbaa !5
        teleport label %next
      next:
        %v = phi i32 [ %y, %0 ]
        ret i32 %v
      }`),
  )
  expect(parsed.diagnostics().length).toBeGreaterThan(5)
  expect(verifyModule(parsed.module)).toEqual([])
})

test('long chains do not overflow the stack', () => {
  const length = 50_000
  const chain = (line) => Array.from({ length }, (_, index) => line(index, index + 1)).join('\n')
  const text = `
    ${chain((at, next) => `%t${at} = type { %t${next} }`)}
    %t${length} = type opaque
    ${chain((at, next) => `@a${at} = alias i8, ptr @a${next}`)}
    @a${length} = global i8 0
    ${chain((at, next) => `!${at} = distinct !DILexicalBlock(scope: !${next})`)}
    !${length} = distinct !DISubprogram()
    !kept = !{!0}
    define void @f() !dbg !${length} {
      %s = alloca %t0, !dbg !DILocation(scope: !0)
      br label %b0
      ${chain((at, next) => `b${at}: br label %b${next}`)}
      b${length}: ret void
    }`
  expect(messages(text)).toEqual([expect.stringMatching(/^error: .* a unit/), expect.stringContaining('%t0 has none')])
})

test('no mutant makes it throw', async () => {
  const mutant = fc.constantFrom(...files).chain(({ lines }) => {
    const marked = fc.nat(lines.length).map((kept) => keeping(lines, kept).split(/([\s,()]+)/))
    return fc.tuple(marked, fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 4 }))
  })
  await fc.assert(
    fc.property(mutant, ([tokens, swaps]) => {
      const changed = [...tokens]
      for (const [to, from] of swaps) changed[(to % tokens.length) & ~1] = tokens[(from % tokens.length) & ~1]
      const bytes = Buffer.from(changed.join(''))
      for (const { offset } of verifyModule(parseModule(bytes).module)) expect(offset).toBeLessThanOrEqual(bytes.length)
    }),
    { seed: 1, numRuns: 2000 },
  )
})

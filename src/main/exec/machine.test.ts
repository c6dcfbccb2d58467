import { describe, expect, test } from 'vitest'
import { ending, started } from '../../testing/run'
import { findFlaw, type Trail } from './datum'

const PRELUDE = `
@constant = constant i32 5
@variable = global i32 6
@outside = external global [0 x i32]
@_ZTIi = external constant ptr
declare ptr @malloc(i64)
declare ptr @_Znam(i64)
declare ptr @_RNvCs1a_7___rustc12___rust_alloc(i64, i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare i32 @abs(i32)
declare i32 @atoi(ptr)
declare i32 @elsewhere()
declare void @abort()
declare void @__cxa_throw(ptr, ptr, ptr)
define i32 @same(i32 %x) { ret i32 %x }
define i32 @other(i32 %x) { ret i32 9 }
define i32 @read(ptr %p) { %v = load i32, ptr %p  ret i32 %v }
define void @write(ptr %p) { store i32 1, ptr %p  ret void }
define void @ignore(ptr %p) { ret void }
define void @keeps(ptr %p) nofree { %q = call ptr @malloc(i64 1)  call void @free(ptr %q)  call void @free(ptr %p)  ret void }
define ptr @local() { %s = alloca i32  store i32 1, ptr %s  ret ptr %s }
define void @throws() { call void @__cxa_throw(ptr @variable, ptr @_ZTIi, ptr null)  unreachable }
define i32 @listed(...) {
  %l = alloca ptr  call void @llvm.va_start.p0(ptr %l)
  %a = va_arg ptr %l, i32  %b = va_arg ptr %l, i32  %r = sub i32 %a, %b  ret i32 %r
}
`
const SLOT = '%p = alloca [4 x i32], align 16|'
const HEAP = '%p = call ptr @malloc(i64 8)|'

/** Runs the lines in a `main` that returns `%r`, or nothing if there is none. */
function program(lines: string, type = 'i32', header = ''): string {
  const result = lines.includes('%r =') ? `${type} %r` : `${type} zeroinitializer`
  return `${header}\n${PRELUDE}\ndefine ${type} @main() personality ptr @abort {\n${lines.replaceAll('|', '\n')}\nret ${result}\n}`
}

function endings(text: string): string {
  const [quick, general] = [true, false].map((quick) => ending(started(text, { quick })))
  expect(quick).toBe(general)
  return general
}

describe('values', () => {
  test.each([
    ['%r = shl i32 1, 32', 'i32 poison'],
    ['%r = select i1 true, i32 -7, i32 poison', 'i32 -7'],
    ['%f = freeze i32 poison|%r = sub i32 %f, %f', 'i32 0'],
    ['%r = and i32 undef, 0', 'i32 0'],
    ['%r = or i32 undef, 1', 'i32 1 (undef)'],
    ['%r = mul i128 18446744073709551617, 3', 'i128 55340232221128654851'],
    ['%r = add nsw <2 x i8> <i8 127, i8 1>, splat (i8 1)', '<2 x i8> <poison, 2>'],
    [
      '%r = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> poison, <3 x i32> <i32 1, i32 poison, i32 2>',
      '<3 x i8> <2, poison, poison>',
    ],
    ['%r = extractelement <2 x i8> zeroinitializer, i8 -1', 'i8 poison'],
    ['%r = bitcast <4 x i8> <i8 1, i8 2, i8 poison, i8 4> to <2 x i16>', '<2 x i16> <513, poison>'],
    ['%r = insertvalue { i8, [2 x i1] } poison, i1 true, 1, 1', '{ i8, [2 x i1] } {poison, [poison, true]}'],
    ['%r = fadd half 2048.0, 3.0', 'half 2052.0'],
    ['%r = fptrunc double 1.01 to bfloat', 'bfloat 1.01'],
    ['%r = fdiv ninf half 1.0, 0.0', 'half poison'],
    ['%r = select nnan i1 true, float 0x7FF8000000000000, float 0.0', 'float poison'],
    ['%r = fptoui x86_fp80 0xKBFFF8000000000000000 to i8', 'i8 poison'],
    ['%r = call i8 @llvm.sadd.sat.i8(i8 100, i8 100)', 'i8 127'],
    ['%r = call i8 @llvm.ushl.sat.i8(i8 100, i8 2)', 'i8 -1'],
    ['%r = call i8 @llvm.abs.i8(i8 -128, i1 true)', 'i8 poison'],
    ['%r = call i8 @llvm.umin.i8(i8 -1, i8 3)', 'i8 3'],
    ['%r = call i8 @llvm.bitreverse.i8(i8 6)', 'i8 96'],
    ['%r = call i2 @llvm.ucmp.i2.i8(i8 -1, i8 3)', 'i2 1'],
    ['%r = call i8 @llvm.fptosi.sat.i8.f32(float -1000.0)', 'i8 -128'],
    ['%r = call float @llvm.minimum.f32(float 0.0, float -0.0)', 'float -0.0'],
    ['%r = call i32 (...) @listed(i32 9, i32 2)', 'i32 7'],
    ['%r = call range(i32 0, 5) i32 @same(i32 5)', 'i32 poison'],
    ['%r = call i32 @same(i32 range(i32 10, 5) -3)', 'i32 -3'],
    ['%r = call nofpclass(nzero) float @llvm.fabs.f32(float nofpclass(sub) 0x36A0000000000000)', 'float poison'],
    ['%r = load i32, ptr @constant, !range !{i32 0, i32 2, i32 6, i32 9}', 'i32 poison'],
    [SLOT + 'store i32 poison, ptr %p|%r = load i32, ptr %p', 'i32 poison'],
    [SLOT + 'store i8 7, ptr %p|%w = load i32, ptr %p|%r = and i32 %w, 255', 'i32 7'],
    [SLOT + 'store <2 x i4> <i4 poison, i4 3>, ptr %p|%r = load <2 x i4>, ptr %p', '<2 x i4> <poison, 3>'],
    [SLOT + '%r = getelementptr inbounds i32, ptr %p, i64 4', 'ptr %p+16 (dangling)'],
    [SLOT + '%r = getelementptr inbounds [4 x i32], ptr %p, i64 2, i64 -6', 'ptr poison'],
    [SLOT + '%q = getelementptr i8, ptr %p, i64 4|%r = getelementptr nuw i8, ptr %q, i64 -1', 'ptr poison'],
    ['%r = getelementptr inbounds i8, ptr null, i64 1', 'ptr poison'],
    ['%r = getelementptr inbounds i32, ptr @outside, i64 9', 'ptr @outside+36'],
    [SLOT + 'store ptr null, ptr %p|%r = load ptr, ptr %p, !nonnull !{}', 'ptr poison'],
    [SLOT + 'store i32 1, ptr %p|call void @llvm.lifetime.end.p0(ptr %p)|%r = load i32, ptr %p', 'i32 poison'],
    ['%r = call i32 @read(ptr @variable) memory(none)', 'i32 poison'],
    ['%r = call i32 @read(ptr @constant) memory(none)', 'i32 5'],
    ['%p = call ptr @local()|%r = load i32, ptr %p', 'i32 poison'],
    ['call void @write(ptr byval(i32) @variable)|%r = load i32, ptr @variable', 'i32 6'],
    ['%i = ptrtoint ptr @variable to i64|%p = inttoptr i64 %i to ptr|%r = load i32, ptr %p', 'i32 6'],
    [
      '%o = atomicrmw umax ptr @variable, i32 -1 seq_cst|%r = cmpxchg ptr @variable, i32 -1, i32 0 seq_cst seq_cst',
      '{ i32, i1 } {-1, true}',
    ],
    [
      '%r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr @variable, <2 x i1> <i1 1, i1 0>, <2 x i32> splat (i32 1))',
      '<2 x i32> <6, 1>',
    ],
  ])('%s', (lines, wanted) => {
    const type = /^(\{.*?\}|<.*?>|\S+)/.exec(wanted)![0]
    expect(endings(program(lines, type))).toBe(wanted)
  })

  test('memory follows the byte order and the pointer width of the layout', () => {
    const lines =
      SLOT + 'store i32 16909060, ptr @variable|store ptr @variable, ptr %p|%q = load ptr, ptr %p|%r = load i16, ptr %q'
    expect(endings(program(lines, 'i16', 'target datalayout = "E-p:32:32"'))).toBe('i16 258')
    expect(endings(program(lines, 'i16', 'target datalayout = "e-p:16:16"'))).toBe('i16 772')
  })

  test('the seed chooses undef and freeze, and chooses alike each time', () => {
    for (const lines of ['%r = freeze i32 poison', SLOT + '%u = load i32, ptr %p|%r = freeze i32 %u']) {
      const [zero, one, again, two] = [0, 1, 1, 2].map((seed) => ending(started(program(lines), { seed })))
      expect(zero).toBe('i32 0')
      expect(again).toBe(one)
      expect(new Set([zero, one, two]).size).toBe(3)
    }
  })
})

describe('stops', () => {
  test.each([
    ['%r = sdiv i32 -2147483648, -1', 'ub: -2147483648 / -1 overflows i32'],
    ['%r = urem i32 poison, 0', 'ub: it divides by zero'],
    ['%r = udiv i32 1, poison', 'ub: the divisor is poison'],
    ['br i1 poison, label %a, label %a|a:', 'ub: the branch condition is poison'],
    [
      SLOT + '%v = load i32, ptr %p|%c = icmp eq i32 %v, 0|br i1 %c, label %a, label %a|a:',
      'ub: the branch condition is undef',
    ],
    ['unreachable|a:', 'ub: it reaches unreachable'],
    ['call void @llvm.assume(i1 false)', 'ub: it assumes a condition that is false'],
    ['call void @llvm.assume(i1 true) [ "nonnull"(ptr null) ]', 'ub: it assumes that null'],
    ['%r = load i32, ptr null', 'ub: it reads 4 bytes through a null pointer'],
    ['store i32 0, ptr @constant', 'ub: it writes 4 bytes of @constant, which is constant'],
    [
      SLOT + '%q = getelementptr i8, ptr %p, i64 13|%r = load i32, ptr %q, align 1',
      'ub: it reads 4 bytes at offset 13 of %p in @main, which has 16',
    ],
    [SLOT + '%q = getelementptr i8, ptr %p, i64 2|store i32 0, ptr %q', 'ub: it writes with align 4 at offset 2'],
    [SLOT + '%r = load i32, ptr %p, !noundef !{}', 'ub: the loaded value is undef, which !noundef rules out'],
    [
      SLOT + 'store i32 0, ptr %p|call void @llvm.lifetime.start.p0(ptr %p)',
      'ub: it writes 4 bytes of %p in @main outside its lifetime',
    ],
    [
      SLOT + '%q = getelementptr i8, ptr %p, i64 2|call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 0)',
      'ub: the source and the destination of memcpy overlap',
    ],
    [SLOT + 'store i128 -1, ptr %p|%n = call i64 @strlen(ptr %p)', 'ub: it reads 1 byte at offset 16'],
    [SLOT + 'call void @free(ptr %p)', 'ub: it frees a pointer to %p in @main, which is not on the heap'],
    [
      HEAP + 'call void @free(ptr %p)|%q = call ptr @malloc(i64 8)|store i8 0, ptr %p',
      'ub: it writes 1 byte of the heap block from %p in @main after it was freed in @main',
    ],
    [
      HEAP +
        '%s = alloca ptr|store ptr %p, ptr %s|call void @free(ptr %p)|%n = call ptr @malloc(i64 8)|%q = load ptr, ptr %s|call void @free(ptr %q)',
      'a second time',
    ],
    ['%p = call ptr @_RNvCs1a_7___rustc12___rust_alloc(i64 1, i64 1)|store i16 0, ptr %p', 'which has 1 byte'],
    ['%p = call ptr @_Znam(i64 1)|call void @free(ptr %p)', 'with free, and must use delete[]'],
    [
      'call nnan noundef float @llvm.sqrt.f32(float -1.0)',
      'ub: the result of @llvm.sqrt.f32 is poison, which noundef rules out',
    ],
    ['call i32 @abs(i32 -2147483648)', 'ub: @abs of -2147483648 overflows'],
    ['call void @ignore(ptr noundef nonnull null)', 'ub: argument 1 of @ignore is poison, which noundef rules out'],
    ['call void @ignore(ptr dereferenceable(5) @variable)', 'ub: argument 1 of @ignore does not point to 5 bytes'],
    ['call fastcc void @ignore(ptr null)', 'ub: it calls @ignore with the convention fastcc'],
    ['call void @ignore(ptr null) noreturn', 'ub: @ignore returns, which noreturn rules out'],
    ['%r = call i32 @other(i32 returned 1)', 'ub: @other does not return its argument 1'],
    [HEAP + 'call void @keeps(ptr %p)', 'and @keeps is marked nofree'],
    [
      'invoke void @throws() nounwind to label %a unwind label %b|b:|%l = landingpad { ptr, i32 } catch ptr null|br label %a|a:',
      'ub: an exception leaves @throws',
    ],
    ['call void @variable()', 'ub: it calls a pointer that is not a function'],
    ['call void @throws()', 'exited 134 nothing catches an exception of type i'],
    ['%r = call i32 @elsewhere()', 'unsupported: the function @elsewhere'],
    ['%r = load i32, ptr @outside', 'unsupported: the content of @outside'],
    ['call void asm sideeffect "", "r,~{memory}"(ptr null)|unreachable|a:', 'ub: it reaches unreachable'],
    ['%r = call i32 asm "", "=r"()', 'unsupported: inline assembly'],
    ['call void asm "nop", ""()', 'unsupported: inline assembly'],
    ['%v = add <vscale x 2 x i8> zeroinitializer, zeroinitializer', 'unsupported: the type <vscale x 2 x i8>'],
    ['%r = add i32 %r, 1', 'unsupported: @main, which is not valid IR'],
    ['%p = call ptr @malloc(i64 -1)', 'limit: '],
    ['br label %a|a:|%p = alloca [1000 x i8]|br label %a|b:', 'do not fit in the memory limit of 4 MiB'],
  ])('%s', (lines, wanted) => expect(endings(program(lines))).toContain(wanted))

  test('at the limits of steps and of depth', () => {
    const spinning = started(program('br label %a|a:|br label %a|b:'), { steps: 123_456 })
    expect([ending(spinning), spinning.steps]).toEqual(['limit: it ran for the limit of 123,456 instructions', 123_456])
    const deep = started(program('%r = call i32 @main()'), { depth: 100_000, memory: 2 ** 26 })
    expect([ending(deep), deep.frame?.depth]).toEqual(['limit: calls nest deeper than the limit of 100,000', 100_000])
  })
})

test('a trail leads through memory, calls and a long loop to the flag', () => {
  const lines = `entry:|${SLOT}%a = add nuw nsw i32 2147483647, 1|store i32 %a, ptr %p|%b = call i32 @read(ptr %p)|br label %loop
    loop:|%i = phi i32 [0, %entry], [%j, %loop]|%s = phi i32 [%b, %entry], [%r, %loop]|%r = xor i32 %s, 1|%j = add i32 %i, 1
    %c = icmp ult i32 %j, 1000|br i1 %c, label %loop, label %end|end:`
  const outcome = started(program(lines)).finish()
  const stops: Trail[] = []
  for (let stop = outcome.kind === 'returned' ? findFlaw(outcome.value!)!.trail : null; stop; stop = stop.from!)
    stops.push(stop)
  expect(stops.map(({ site }) => site!.name).reverse()).toEqual([
    '%a in @main',
    '@main',
    '%v in @read',
    '@read',
    '%s in @main',
    '%r in @main',
    '@main',
  ])
  expect(stops.at(-1)).toMatchObject({
    flag: 'nsw',
    note: '2147483647 + 1 does not fit in a signed i32, which nsw rules out',
  })
})

test.each(['store i8 0, ptr %p', 'call void @free(ptr %p)', '%n = call i64 @strlen(ptr %p)'])(
  'after a free, %s knows the moment of it',
  (line) => {
    const outcome = started(
      program(`${HEAP}%x = add i8 1, 1|call void @free(ptr %p)|%y = add i8 1, 1|${line}`),
    ).finish()
    expect(outcome.kind === 'ub' && outcome.earlier).toMatchObject({ step: 2, note: 'freed here' })
  },
)

test('arguments can be buffers, and are checked against the signature', () => {
  const text = `${PRELUDE} define i32 @main(ptr %a, ptr %b, i8 %c) {
    %x = load i32, ptr %a  %n = call i64 @strlen(ptr %b)  %y = trunc i64 %n to i32  %r = add i32 %x, %y  ret i32 %r }`
  expect(ending(started(text, {}, 'ptr [1 x i32] [i32 40], ptr c"ab\\00", i8 1'))).toBe('i32 42')
  expect(ending(started(text, {}, 'ptr @variable, ptr i8 0, i8 poison'))).toBe('i32 6')
  expect(() => started(text, {}, 'ptr null')).toThrow('@main takes 3 arguments (ptr, ptr, i8)')
  expect(() => started(text, {}, 'ptr @nothing, ptr null, i8 0')).toThrow('there is no global @nothing')
})

test('reads a number without the text after it', () => {
  expect(endings(program('%p = alloca [5 x i8]|store [5 x i8] c" -12,", ptr %p|%r = call i32 @atoi(ptr %p)'))).toBe(
    'i32 -12',
  )
})

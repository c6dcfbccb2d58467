import { describe, expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { Changes } from '../../check/changes'
import { checkFunction, type CheckOptions } from './check'
import { Clock } from './clock'
import { checkModule } from './modules'
import { prove } from './prove'

const PRELUDE = `@g = global i32 0
declare void @effect(ptr)
declare void @free(ptr)
define i8 @lateOfGlobal(ptr noalias %p) { store i8 1, ptr %p  ret i8 0 }
define i8 @earlyOfGlobal(ptr noalias %p) { load i8, ptr @g  store i8 1, ptr %p  ret i8 0 }
define i8 @late(ptr noalias dereferenceable(1) %p, ptr %q) { store i8 1, ptr %q  ret i8 0 }
define i8 @early(ptr noalias dereferenceable(1) %p, ptr %q) { load i8, ptr %p  store i8 1, ptr %q  ret i8 0 }
define i1 @equal(ptr %p, ptr %q) { %r = icmp eq ptr %p, %q  ret i1 %r }
define void @passes(ptr %p) { call void @effect(ptr %p)  ret void }
declare noalias ptr @create()
declare void @many(...)
declare void @abort()
declare i32 @putchar(i32)
define void @fails() { call void @abort()  ret void }
define void @prints() { call i32 @putchar(i32 65)  ret void }
define void @acts() { call void @effect(ptr null)  ret void }
define i8 @anything() { ret i8 undef }
define i8 @inverse(i8 %x) speculatable { %r = udiv i8 1, %x  ret i8 %r }
!0 = !{}
!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!5 = !{!"pair", !3, i64 0, !3, i64 4}
!6 = !{!2, !2, i64 0}
!7 = !{!3, !3, i64 0}
!8 = !{!4, !4, i64 0}
!9 = !{!5, !3, i64 0}
!10 = !{!5, !3, i64 4}
`
const [CHAR, INT, FLOAT, FIELD] = [6, 7, 8, 9].map((node) => `, !tbaa !${node}`)
const load = (name: string, from: string, tag = '') => `%${name} = load i8, ptr %${from}${tag};`
const store = (value: string, to: string, tag = '') => `store i8 ${value}, ptr %${to}${tag};`
const slot = (body: string) =>
  `%s = alloca i8; call void @llvm.lifetime.start.p0(ptr %s); ${body} call void @llvm.lifetime.end.p0(ptr %s);`
const EFFECT = 'call void @effect(ptr %q);'

/** A side is its attributes and its lines, which end in `;`. */
function check(header: string, source: string, target: string, options: CheckOptions = {}) {
  const define = (name: string, side: string) =>
    `define ${header.replace('(', ` @${name}(`)} ${side.includes('|') ? side.replace('|', '{') : `{${side}`}\n}\n`
  const module = parse(PRELUDE + (define('src', source) + define('tgt', target)).replaceAll(';', '\n'))
  return checkFunction(module.findGlobal('src')!, module.findGlobal('tgt')!, { seconds: 60, inputs: 250, ...options })
}

const count = (limit: string) =>
  `e:; br label %h; h:; %i = phi i8 [0, %e], [%j, %h]; %j = add i8 %i, 1; %go = icmp ult i8 %i, ${limit}; br i1 %go, label %h, label %o; o:; ret i8 %i`

describe('a check', { timeout: 120_000 }, () => {
  // prettier-ignore
  test.each([
    ['arithmetic', 'i8 (i8 %x)', '%r = mul nsw i8 %x, 4; ret i8 %r', '%r = shl nsw i8 %x, 2; ret i8 %r'],
    ['fewer uses of undef', 'i8 (i8 %x)', '%r = add i8 %x, %x; ret i8 %r', '%r = shl i8 %x, 1; ret i8 %r'],
    ['a choice for undef', 'i8 (i8 %x)', '%r = and i8 undef, 6; ret i8 %r', 'ret i8 4'],
    ['a choice for a freeze', 'i8 (i8 %x)', '%r = freeze i8 poison; ret i8 %r', 'ret i8 77'],
    ['a loop within the bound', 'i8 (i8 %x)', count('5'), 'ret i8 5'],
    ['a stack slot', 'i8 (i8 %x)', '%p = alloca i8; store i8 %x, ptr %p; %r = load i8, ptr %p; ret i8 %r', 'ret i8 %x'],
    ['a dead store', 'void (ptr %p)', 'store i8 1, ptr %p; store i8 2, ptr %p; ret void', 'store i8 2, ptr %p; ret void'],
    ['an argument that is returned', 'i8 (i8 noundef returned %x)', '%r = add i8 %x, 0; ret i8 %r', 'ret i8 %x'],
    ['a call', 'void (i8 %x)', 'call void @effect(ptr @g); %y = add i8 %x, 1; ret void', 'call void @effect(ptr @g); ret void'],
  ])('proves %s', async (_, header, source, target) => {
    expect(await check(header, source, target, { inputs: 20 })).toMatchObject({ verdict: 'proved' })
  })

  // prettier-ignore
  test.each([
    ['poison', 'i8 (i8 %x)', '%r = add i8 %x, 1; ret i8 %r', '%r = add nsw i8 %x, 1; ret i8 %r'],
    ['poison', 'i8 (i8 %x)', 'ret i8 undef', 'ret i8 poison'],
    ['result', 'i8 (i8 %x)', '%r = and i8 undef, 6; ret i8 %r', 'ret i8 1'],
    ['result', 'i8 (i8 %x)', count('%x'), `e2:; %c = icmp ult i8 %x, 40; %n = select i1 %c, i8 %x, i8 40; br label %e; ${count('%n')}`],
    ['result', 'i32 (i32 %x)', '%r = shl i32 %x, 1; ret i32 %r', '%r = add i32 %x, %x; ret i32 %r'],
    ['result', 'i8 (i8 %x)', '%r = and i8 %x, 0; ret i8 %r', '%n = xor i8 %x, -1; %r = and i8 %x, %n; ret i8 %r'],
    ['poison', 'i8 (i8 %x)', '%r = and i8 %x, 0; ret i8 %r', '%r = sub nuw i8 %x, %x; ret i8 %r'],
    ['ub', 'i8 (i8 %x)', 'ret i8 0', '%r = udiv i8 0, %x; ret i8 0'],
    ['memory', 'void (ptr %p)', 'store i8 1, ptr %p; ret void', 'ret void'],
    ['memory', 'void (i8 %x)', 'store i32 1, ptr @g; call void @effect(ptr null); store i32 2, ptr @g; ret void', 'call void @effect(ptr null); store i32 2, ptr @g; ret void'],
    ['result', 'i8 (ptr %p, ptr %q)', 'store i8 1, ptr %p; store i8 2, ptr %q; %r = load i8, ptr %p; ret i8 %r', 'store i8 1, ptr %p; store i8 2, ptr %q; ret i8 1'],
    ['memory', 'void (ptr %q)', `%p = call ptr @create(); ${store('1', 'p')} store ptr %p, ptr %q; ret void`, '%p = call ptr @create(); store ptr %p, ptr %q; ret void'],
    ['poison', 'i8 (ptr %p)', `${load('a', 'p')} call void @free(ptr %p); ret i8 %a`, `call void @free(ptr %p); ${load('a', 'p')} ret i8 %a`],
    ['call', 'void (i8 %x)', 'call void @effect(ptr null); ret void', 'ret void'],
    ['ending', 'void (i8 %x)', 'call void @fails(); ret void', 'ret void'],
    ['output', 'void (i8 %x)', 'call void @prints(); ret void', 'ret void'],
    ['result', 'float (float %x)', '%c = fcmp nsz une float %x, 0.0; %r = select i1 %c, float %x, float 0.0; ret float %r', 'ret float %x'],
    ['poison', 'i1 (half %x)', '%d = fsub half %x, %x; %r = fcmp ninf uge half %d, 0.0; ret i1 %r', '%r = fcmp ninf uge half %x, %x; ret i1 %r'],
    ['result', 'float (float %x)', '%c = fcmp ole float %x, 0.0; %n = fsub float 0.0, %x; %r = select i1 %c, float %n, float %x; ret float %r', '%r = call float @llvm.fabs.f32(float %x); ret float %r'],
    ['result', 'i1 (double %x)', '%r = fcmp olt double %x, 98.6; ret i1 %r', '%r = fcmp ole double %x, 98.6; ret i1 %r'],
  ])('refutes by a difference in %s (%#)', async (kind, header, source, target) => {
    const { counterexample } = await check(header, source, target, { solver: false })
    expect(counterexample?.difference.kind).toBe(kind)
    expect((await check(header, source, target, { args: counterexample!.args })).verdict).toBe('refuted')
  })

  test('finds with the solver the one input that testing misses', async () => {
    const source = '%m = mul i32 %x, 7; %r = icmp eq i32 %m, 864197523; ret i1 %r'
    expect((await check('i1 (i32 %x)', source, 'ret i1 false')).counterexample?.args).toBe('i32 123456789')
  })

  // prettier-ignore
  test.each([
    ['more uses of undef', 'i8 (i8 %x)', '%r = shl i8 %x, 1; ret i8 %r', '%r = add i8 %x, %x; ret i8 %r'],
    ['a dropped freeze', 'i8 (i8 %x)', '%r = freeze i8 undef; ret i8 %r', 'ret i8 undef'],
    ['metadata', 'i8 (ptr %p)', '%r = load i8, ptr %p; ret i8 %r', '%r = load i8, ptr %p, !invariant.load !0; ret i8 %r'],
    ['an attribute', 'i8 (i8 %x)', 'ret i8 %x', 'speculatable | ret i8 %x'],
    ['a promise of a callee', 'void (i8 %x)', 'call void @effect(ptr @g); ret void', 'call void @effect(ptr @g) nounwind; ret void'],
    ['a promise about memory', 'i8 (ptr %p)', '%r = load i8, ptr %p; ret i8 %r', 'memory(argmem: write) | %r = load i8, ptr %p; ret i8 %r'],
    ['provenance', 'ptr (ptr noundef %p)', '%i = ptrtoint ptr %p to i64; %r = inttoptr i64 %i to ptr; ret ptr %r', 'ret ptr %p'],
  ])('does not prove %s', async (_, header, source, target) => {
    expect((await check(header, source, target, { inputs: 20 })).verdict).not.toBe('proved')
  })

  // prettier-ignore
  test.each([
    ['undef', 'i8 (i8 %x)', '%r = xor i8 undef, undef; ret i8 %r', 'ret i8 9'],
    ['a frozen undef argument', 'i8 (i8 %x)', '%r = and i8 %x, 0; ret i8 %r', '%f = freeze i8 %x; %r = sub i8 %f, %f; ret i8 %r'],
    ['a new block that nobody sees', 'void ()', `%p = call ptr @create(); ${store('1', 'p')} call void @acts(); ret void`, '%p = call ptr @create(); call void @acts(); ret void'],
    ['a load that is hoisted past a free', 'void (ptr dereferenceable(1) %p)', 'call void @free(ptr %p); ret void', `call void @free(ptr %p); ${load('a', 'p')} ret void`],
    ['a hoisted load under readnone', 'void (ptr readnone dereferenceable(1) %p)', 'ret void', `${load('a', 'p')} ret void`],
    ['a hoisted load under noalias', 'i8 (ptr %p)', '%r = call i8 @late(ptr %p, ptr %p); ret i8 %r', '%r = call i8 @early(ptr %p, ptr %p); ret i8 %r'],
    ['a hoisted load of a global under noalias', 'i8 ()', '%r = call i8 @lateOfGlobal(ptr @g); ret i8 %r', '%r = call i8 @earlyOfGlobal(ptr @g); ret i8 %r'],
    ['a load that is only written back', 'void (ptr writeonly noalias writable dereferenceable(1) %p)', 'ret void', `${load('a', 'p')} ${store('%a', 'p')} ret void`],
    ['!tbaa on a memset', 'i8 (ptr %p)', `${store('1', 'p', INT)} call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 1, i1 false)${FLOAT}; ${load('a', 'p', INT)} ret i8 %a`, `${store('7', 'p')} ret i8 1`],
    ['!tbaa.struct', 'i8 (ptr %p)', `${store('1', 'p', INT)} call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @g, i64 1, i1 false), !tbaa.struct !{i64 0, i64 1, !8}; ${load('a', 'p', INT)} ret i8 %a`, 'ret i8 77'],
    ['!tbaa on an unknown call', 'i8 (ptr %p)', `${load('a', 'p', INT)} call void @effect(ptr %p)${FLOAT}; ${load('b', 'p', INT)} ret i8 %b`, `${load('a', 'p')} call void @effect(ptr %p); ret i8 %a`],
    ['a constant tag', 'void (ptr %p)', `${store('1', 'p', ', !tbaa !{!3, !3, i64 0, i64 1}')} ret void`, 'ret void'],
    ['a comparison under captures(none)', 'i1 ()', '%s = alloca i32; %r = call i1 @equal(ptr captures(none) %s, ptr @g); ret i1 %r', 'ret i1 true'],
    ['an abort that must make progress', 'void ()', 'call void @fails() mustprogress memory(read); ret void', 'ret void'],
    ...['initializes((0, 1))', 'writeonly'].map((word) => [`${word} around an unknown call`, 'void ()', `%s = alloca i8; ${store('1', 's')} call void @passes(ptr ${word} %s); ret void`, `%s = alloca i8; call void @passes(ptr ${word} %s); ret void`]),
    ['inbounds on a bare number', 'ptr ()', '%p = inttoptr i64 1 to ptr; %r = getelementptr inbounds i8, ptr %p, i64 -1; ret ptr %r', 'ret ptr poison'],
    ['a freeze', 'i8 (i8 %x)', '%f = freeze i1 poison; br i1 %f, label %a, label %b; a:; ret i8 1; b:; ret i8 2', 'ret i8 1'],
    ['an address', 'i64 (i8 %x)', '%p = alloca i8; %r = ptrtoint ptr %p to i64; ret i64 %r', '%o = alloca i64; %p = alloca i8; %r = ptrtoint ptr %p to i64; ret i64 %r'],
    ['a NaN', 'float (i8 %x)', '%r = fdiv float 0.0, 0.0; ret float %r', 'ret float 0xFFF8000000000000'],
    ['the payload of a NaN', 'i32 (i8 %x)', '%n = fdiv float 0.0, 0.0; %m = fneg float %n; %s = fadd float %m, 1.0; %r = bitcast float %s to i32; ret i32 %r', 'ret i32 -1'],
    ['a signalling NaN', 'float (i8 %x)', '%n = bitcast i32 2139095041 to float; %m = fmul float %n, 1.0; %r = fmul float %m, 1.0; ret float %r', '%n = bitcast i32 2139095041 to float; ret float %n'],
    ['fast math', 'float (float %x)', '%a = fadd reassoc float %x, 1.0e10; %r = fsub reassoc float %a, 1.0e10; ret float %r', 'ret float %x'],
    ['noalias', 'i8 (ptr noalias %p, ptr %q)', 'store i8 1, ptr %p; store i8 2, ptr %q; %r = load i8, ptr %p; ret i8 %r', 'store i8 1, ptr %p; store i8 2, ptr %q; ret i8 1'],
    ['a pointer that may be captured', 'i64 (ptr captures(none) %p)', '%r = ptrtoint ptr %p to i64; ret i64 %r', 'unreachable'],
    ['a partly poison buffer', 'void (ptr noalias %p, ptr noalias %q)', 'call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false); ret void', '%v = load i64, ptr %q, align 1; store i64 %v, ptr %p, align 1; ret void'],
    ['a promise of a callee', 'void (ptr %p)', 'call void @effect(ptr readonly %p); ret void', 'call void @effect(ptr %p); ret void'],
    ['a callee without effects', 'void (ptr %p)', 'call void @effect(ptr %p) memory(none); ret void', 'call void @effect(ptr %p); ret void'],
    ['an abort under willreturn', 'void (i8 %x)', 'call void @fails() willreturn; ret void', 'ret void'],
    ['output from a pure function', 'void (i8 %x)', 'call void @prints() memory(read); ret void', 'ret void'],
    ['output from a pure call', 'void (i8 %x)', 'call i32 @putchar(i32 65) memory(none); ret void', 'ret void'],
    ['a promise around a callee', 'void (i8 %x)', 'call void @acts() memory(none); ret void', 'ret void'],
    ['undef under the range of a call', 'i8 (i8 %x)', '%r = call range(i8 0, 2) i8 @anything(); ret i8 %r', 'ret i8 poison'],
    ['a clash of two fields', 'void (i8 %x)', `store i32 1, ptr @g${FIELD}; store i32 2, ptr @g, !tbaa !10; ret void`, `store i32 2, ptr @g, !tbaa !10; store i32 1, ptr @g${FIELD}; ret void`],
    ['a guessed address', 'i8 ()', '%p = alloca i8; store i8 1, ptr %p; %r = load i8, ptr inttoptr (i64 131064 to ptr); ret i8 %r', 'ret i8 2'],
    ['a rounding out of range', 'i32 ()', '%r = call i32 @llvm.lround.i32.f64(double 1.0e30); ret i32 %r', 'ret i32 7'],
    ['the exponent of infinity', 'i32 ()', '%p = call {double, i32} @llvm.frexp.f64.i32(double 0x7FF0000000000000); %r = extractvalue {double, i32} %p, 1; ret i32 %r', 'ret i32 7'],
    ['undef under nnan', 'float ()', '%r = select nnan i1 true, float undef, float 0.0; ret float %r', 'ret float poison'],
    ['undef under !range', 'i8 ()', '%r = call i8 @llvm.expect.i8(i8 undef, i8 1), !range !{i8 0, i8 2}; ret i8 %r', 'ret i8 poison'],
    ['nsz on a phi', 'float ()', 'e:; br label %n; n:; %r = phi nsz float [0.0, %e]; ret float %r', 'ret float -0.0'],
    ['an atomic NaN', 'void ()', 'atomicrmw fadd ptr @g, float 0xFFF8000000000000 monotonic; ret void', 'atomicrmw xchg ptr @g, float 0xFFF8000000000000 monotonic; ret void'],
    ['an address that may wrap', 'ptr ()', '%r = getelementptr nusw i8, ptr @g, i64 -1000; ret ptr %r', 'ret ptr poison'],
    ['a false speculatable', 'i8 (i8 %x)', 'ret i8 0', 'call i8 @inverse(i8 %x); ret i8 0'],
    ['a partly undef buffer', 'void (ptr dereferenceable(2) %p)', '%v = load i8, ptr %p, !noundef !0; ret void', '%v = load i16, ptr %p, align 1, !noundef !0; ret void'],
    ['a callee that only writes', 'void ()', 'call void @effect(ptr null) memory(write); call void @effect(ptr null) memory(write); ret void', 'call void @effect(ptr null) memory(write); ret void'],
    ['a lane that undef leaves out', '<2 x i8> ()', 'ret <2 x i8> <i8 1, i8 undef>', '%r = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>; ret <2 x i8> %r'],
    ['a broken promise', 'void (ptr readonly %p)', 'store i8 1, ptr %p; ret void', 'ret void'],
  ])('accuses nobody where %s explains the difference', async (_, header, source, target) => {
    expect((await check(header, source, target, { solver: false })).counterexample).toBeNull()
  })

  const LIBRARY = `@text = internal global [4 x i8] c"ab\\00\\00"
declare void @free(ptr)
declare ptr @malloc(i64)
declare i64 @strlen(ptr)
declare ptr @strchr(ptr, i32)
declare ptr @strcpy(ptr, ptr)
declare ptr @memmove(ptr, ptr, i64)
declare i64 @strtol(ptr, ptr, i32)
declare void @qsort(ptr, i64, i64, ptr)
declare ptr @realloc(ptr, i64)
declare double @sqrt(double)
define i32 @labs(i32 %x) nobuiltin { ret i32 7 }
declare i32 @printf(ptr, ...)
declare i32 @rand()
declare i32 @abs(i32)
declare i32 @puts(ptr)
define i32 @order(ptr %a, ptr %b) { ret i32 1 }
define i32 @roll() { %r = call i32 @rand()  ret i32 %r }
define ptr @same(ptr %p) { ret ptr %p }
define ptr @keeps() { %p = call ptr @malloc(i64 1)  store ptr %p, ptr @kept  ret ptr %p }
define ptr @sized(i64 %n) { ret ptr @text }
define void @plain() "denormal-fp-math"="ieee,ieee" { ret void }
define void @flushes() "denormal-fp-math"="ieee,preserve-sign" { ret void }
define void @listed(...) { ret void }
define void @forwards(...) { musttail call void (...) @listed(...)  ret void }
define ptr @dangling() { %s = alloca i8  ret ptr %s }
declare void @__cxa_throw(ptr, ptr, ptr)
@_ZTIi = external constant ptr
@kept = global ptr null
`
  const NEXT = 'getelementptr (i8, ptr @text, i64 1)'

  /** What is in «» breaks a promise. Without it, and with what is in ‹›, the same target must be refuted. */
  // prettier-ignore
  test.each([
    'call void @free(ptr «nofree» %block)',
    'call void @free(ptr «readonly» %block)',
    'call void @free(ptr %block) «nofree»',
    'call void @free(ptr %block) «memory(argmem: readwrite)»',
    'call i64 @strlen(ptr «readnone» @text)',
    'call i64 @strlen(ptr «writeonly» @text)',
    'call i64 @strlen(ptr @text) «memory(none)»',
    'call i64 @strlen(ptr @text) «noreturn»',
    'call «fastcc» i64 @strlen(ptr @text)',
    'call i64 @strlen(ptr «byval(i8)» @text)',
    'call ptr @strcpy(ptr «readonly» %block, ptr readonly captures(none) @text)',
    'call ptr @strcpy(ptr noalias returned writeonly %block, ptr noalias @text) «memory(argmem: read)»',
    'call ptr @strcpy(ptr %block, ptr «returned» @text)',
    `call ptr @memmove(ptr «noalias» @text, ptr ${NEXT}, i64 2)`,
    `call ptr @strcpy(ptr «@text»‹%block›, ptr ${NEXT})`,
    'call ptr @strchr(ptr «captures(none)»‹captures(ret: address, provenance)› @text, i32 98)',
    'call «noalias» ptr @strchr(ptr @text, i32 98)',
    'call i64 @strtol(ptr «captures(none)» @text, ptr captures(none) %block, i32 10)',
    'call void @qsort(ptr «readonly» @text, i64 2, i64 1, ptr captures(none) @order) nofree',
    'call i32 @rand() «memory(read)»',
    'call i32 @roll() «memory(none)»',
    'call i32 @puts(ptr @text) «memory(argmem: read)»',
    'call noalias ptr @malloc(i64 4) memory(«none»‹inaccessiblemem: readwrite›)',
    'call ptr @malloc(i64 4) allocsize(0) allockind("alloc,«zeroed»‹uninitialized›")',
    'call i32 @abs(i32 «-2147483648»‹-1›)',
    'call double @sqrt(double «poison»‹1.0›)',
    'store ptr «@text»‹null›, ptr %block  call i64 @strlen(ptr %block)',
    'call ptr @realloc(ptr %block, i64 «0»‹1›)',
    'call i32 @labs(i32 1) «builtin»',
    'store i32 25637, ptr %block  call i32 (ptr, ...) @printf(ptr %block, «ptr @text»‹i32 1›)',
    'store ptr «@text»‹null›, ptr %block  atomicrmw and ptr %block, i32 1 monotonic',
    'call nnan «noundef» float @llvm.minnum.f32(float 0x7FF8000000000000, float 1.0)',
    'call «range(i32 0, 2)» i32 @abs(i32 5)',
    'call i32 @llvm.smax.i32(i32 «returned» 1, i32 2)',
    'call void @llvm.memset.p0.i64(ptr «readonly» @text, i8 1, i64 1, i1 false)',
    'call void @llvm.memcpy.p0.p0.i64(ptr @text, ptr %block, i64 1, i1 false) «memory(argmem: write)»',
    'call «noalias» ptr @same(ptr %block)',
    'call «noalias» ptr @keeps()',
    'call void @«flushes»‹plain›()',
    'call void @__cxa_throw(ptr %block, ptr @_ZTIi, ptr null) «nounwind»',
    'invoke void @__cxa_throw(ptr %block, ptr @_ZTIi, ptr null) «nounwind» to label %on unwind label %pad  pad: landingpad {ptr, i32} catch ptr null  br label %on  on:',
    'call void (...) @«forwards»‹listed›(i8 1)',
    'call «nonnull» ptr @dangling()',
    'call ptr @same(ptr byval(i8) align «16»‹1› getelementptr (i8, ptr @kept, i64 1))',
    '%s = alloca i8  «tail» call ptr @same(ptr %s)',
    '%s = alloca i32, align «1»‹4›  store i32 0, ptr %s, align 4',
    'store i8 1, ptr %block«, !tbaa !{!"int", !{!"root"}}»',
    'call ptr @sized(i64 9) «allocsize(0)»',
  ])('accuses nobody after %s', async (line) => {
    const verdict = async (call: string) => {
      const module = parse(`${LIBRARY}define void @src() personality ptr @rand {\n%block = call ptr @malloc(i64 8)\n${call}\nret void\n}
        define void @tgt() { unreachable }`)
      return (await checkFunction(module.findGlobal('src')!, module.findGlobal('tgt')!, { args: '' })).verdict
    }
    expect(await verdict(line.replace(/‹.*›|[«»]/g, ''))).toBe('unknown')
    expect(await verdict(line.replace(/«.*»|[‹›]/g, ''))).toBe('refuted')
  })

  /** A side is the attributes of %p, `|`, and its lines. This asks the solver alone, so that no test can hide it. */
  async function isProved(source: string, target: string) {
    const define = (name: string, side: string) => {
      const [attributes, lines] = side.includes('|') ? side.split('|') : ['', side]
      return `define i8 @${name}(ptr noundef ${attributes} %p, ptr noundef %q, i1 noundef %c) {\n${lines}\n}\n`
    }
    const module = parse(PRELUDE + (define('src', source) + define('tgt', target)).replaceAll(';', '\n'))
    const [src, tgt] = ['src', 'tgt'].map((name) => module.findGlobal(name)!)
    return (await prove({ source: src, target: tgt, changes: new Changes(module, module), bound: 2 }, new Clock(60)))
      .isComplete
  }

  // prettier-ignore
  test.each([
    [true, 'a tag that stays', `${load('a', 'p', INT)} ${load('b', 'p', INT)} ret i8 %b`, `${load('a', 'p', INT)} ret i8 %a`],
    [true, 'a wider tag', `${load('a', 'p', FIELD)} ${store('1', 'q', INT)} ret i8 %a`, `${load('a', 'p', INT)} ${store('1', 'q', CHAR)} ret i8 %a`],
    [true, 'tags on a private slot', 'ret i8 1', `%s = alloca i8; ${store('1', 's', INT)} ${load('a', 's', INT)} ret i8 %a`],
    [false, 'tags that clash on a private slot', 'ret i8 1', `%s = alloca i8; ${store('1', 's', INT)} ${load('a', 's', FLOAT)} ret i8 %a`],
    [false, 'a new tag', `${load('a', 'p')} ret i8 %a`, `${load('a', 'p', INT)} ret i8 %a`],
    [false, 'another tag', `${load('a', 'p', FLOAT)} ret i8 %a`, `${load('a', 'p', INT)} ret i8 %a`],
    [false, 'a narrower tag', `${load('a', 'p', INT)} ret i8 %a`, `${load('a', 'p', FIELD)} ret i8 %a`],
    [false, 'a tag from another address', `${load('a', 'p')} ${load('b', 'q', INT)} ret i8 %a`, `${load('a', 'p', INT)} ret i8 %a`],
    [false, 'a tag from a load on a store', `${load('a', 'p', INT)} ${store('1', 'p')} ret i8 %a`, `${load('a', 'p', INT)} ${store('1', 'p', INT)} ret i8 %a`],
    [false, 'a tag from one path on both', `${load('a', 'p')} br i1 %c, label %t, label %e; t:; ${load('b', 'p', INT)} br label %e; e:; ret i8 %a`, `${load('a', 'p', INT)} ret i8 %a`],
    [false, 'a tag on more bytes', `%w = load i16, ptr %p, align 1; ${load('a', 'p', INT)} ret i8 %a`, `%w = load i16, ptr %p, align 1${INT}; ${load('a', 'p', INT)} ret i8 %a`],
    [true, 'what tags keep apart', `${store('1', 'p', INT)} ${store('2', 'q', FLOAT)} ${load('a', 'p', INT)} ret i8 %a`, `${store('1', 'p', INT)} ${store('2', 'q', FLOAT)} ret i8 1`],
    [false, 'what tags do not keep apart', `${store('1', 'p', FIELD)} ${store('2', 'q', INT)} ${load('a', 'p', FIELD)} ret i8 %a`, `${store('1', 'p', FIELD)} ${store('2', 'q', INT)} ret i8 1`],
    [true, 'noalias around a call', `noalias| ${load('a', 'p')} ${load('b', 'p')} ${EFFECT} ret i8 %b`, `noalias| ${load('a', 'p')} ${EFFECT} ret i8 %a`],
    [false, 'a new read of noalias before a call', `noalias dereferenceable(1)| ${EFFECT} ret i8 0`, `noalias dereferenceable(1)| ${load('a', 'p')} ${EFFECT} ret i8 0`],
    [false, 'nofree that a call promises of another pointer', 'call void (...) @many(ptr nofree %q, ptr %p); ret i8 0', 'nofree| call void (...) @many(ptr nofree %q, ptr %p); ret i8 0'],
    [true, 'initializes', `${store('1', 'p')} ret i8 0`, `initializes((0, 1))| ${store('1', 'p')} ret i8 0`],
    [false, 'initializes of too much', `${store('1', 'p')} ret i8 0`, `initializes((0, 2))| ${store('1', 'p')} ret i8 0`],
    [false, 'initializes after a read', `${load('a', 'p')} ${store('1', 'p')} ret i8 %a`, `initializes((0, 1))| ${load('a', 'p')} ${store('1', 'p')} ret i8 %a`],
    [true, 'sret on both', `sret(i8)| ${store('1', 'p')} ${store('2', 'p')} ret i8 0`, `sret(i8)| ${store('2', 'p')} ret i8 0`],
    [false, 'a smaller copy', `byval(i16)| ret i8 0`, `byval(i8)| ret i8 0`],
    [false, 'a tail call that is given a copy', 'byval(i8)| call void @effect(ptr %p); ret i8 0', 'byval(i8)| tail call void @effect(ptr %p); ret i8 0'],
    [true, 'a marked slot that a callee sees', `${slot(`${store('1', 's')} ${store('2', 's')} call void @effect(ptr %s);`)} ret i8 0`, `${slot(`${store('2', 's')} call void @effect(ptr %s);`)} ret i8 0`],
    [false, 'other bytes in that slot', `${slot(`${store('1', 's')} call void @effect(ptr %s);`)} ret i8 0`, `${slot(`${store('2', 's')} call void @effect(ptr %s);`)} ret i8 0`],
    [false, 'an earlier end of that slot', `${slot(`call void @effect(ptr %s); ${EFFECT}`)} ret i8 0`, `${slot('call void @effect(ptr %s);')} ${EFFECT} ret i8 0`],
  ])('the solver says %s of %s', async (expected, _, source, target) => {
    expect(await isProved(source, target)).toBe(expected)
  })

  test('accuses nobody where the scopes of a call may be broken', async () => {
    const module = (first: string) =>
      parse(`define void @put(ptr %p) {\nstore i8 1, ptr %p\nret void\n}
        define i8 @f(ptr %p) {\n${first}, !noalias !0\n%r = load i8, ptr %p, !alias.scope !0\nret i8 %r\n}
        !0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}`)
    const [before, after] = [module('call void @put(ptr %p)'), module('store i8 1, ptr %p')]
    expect((await checkModule(before, after, { solver: false, inputs: 10, seconds: 60 })).verdict).toBe('unknown')
  })

  test('says in which bits the target is less defined', async () => {
    const sides = ['%r = shl i8 %x, 1; ret i8 %r', '%r = add i8 %x, %x; ret i8 %r'] as const
    expect((await check('i8 (i8 %x)', ...sides, { args: 'i8 undef' })).counterexample?.difference).toMatchObject({
      source: '0 (undef), open in the bits 0xfe',
      target: '0 (undef), open in the bits 0xff',
    })
  })

  test('states the bound of a loop', async () => {
    const result = await check('i8 (i8 noundef %x)', count('%x'), 'ret i8 %x', { inputs: 20, bound: 3 })
    expect(result).toMatchObject({ verdict: 'tested', bound: 3 })
  })

  test('says when the source has undefined behaviour', async () => {
    const result = await check('i8 (i8 %x)', '%r = udiv i8 1, %x; ret i8 %r', 'ret i8 5', { args: 'i8 0' })
    expect(result).toMatchObject({ verdict: 'unknown', sourceUb: { message: 'it divides by zero' } })
  })

  test('ends at its time limit, and when it is cancelled', async () => {
    const endless = 'e:; br label %h; h:; br label %h'
    expect((await check('i8 ()', endless, 'ret i8 0', { seconds: 0.1 })).verdict).toBe('unknown')
    await expect(check('i8 ()', endless, 'ret i8 0', { signal: AbortSignal.timeout(20) })).rejects.toThrow()
  })

  test('judges a module only from outside', async () => {
    const module = (inner: string, outer: string) =>
      parse(
        `define internal i8 @inner() {\nret i8 ${inner}\n}\ndefine i8 @outer() {\n%r = call i8 @inner()\nret i8 ${outer}\n}`,
      )
    const verdict = async (inner: string, outer: string) =>
      (await checkModule(module('3', '%r'), module(inner, outer), { seconds: 60 })).verdict
    expect(await verdict('3', '%r')).toBe('proved')
    expect(await verdict('poison', '3')).toBe('tested')
    expect(await verdict('poison', '%r')).toBe('refuted')
  })

  // prettier-ignore
  test.each([
    ['proved', 'an emptied function that nobody needs', 'define linkonce_odr i8 @f() {;ret i8 1;}', 'define linkonce_odr i8 @f() {;unreachable;}'],
    ['refuted', 'one that is still used', '@t = global ptr @f;define linkonce_odr i8 @f() {;ret i8 1;}', '@t = global ptr @f;define linkonce_odr i8 @f() {;unreachable;}'],
    ['unknown', 'a function that is hidden', 'define i8 @f() {;ret i8 1;}', 'define internal i8 @f() {;ret i8 1;}'],
    ['unknown', 'other assembly', 'module asm "a";define i8 @f() {;ret i8 1;}', 'define i8 @f() {;ret i8 1;}'],
  ])('says %s of a module with %s', async (verdict, _, ...texts) => {
    const [before, after] = texts.map((text) => parse(text.replaceAll(';', '\n')))
    expect((await checkModule(before, after, { seconds: 60 })).verdict).toBe(verdict)
  })
})

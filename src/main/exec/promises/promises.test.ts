import { expect, test } from 'vitest'
import { ending, started } from '../../../testing/run'

const PRELUDE = `
@g = global [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 16
@h = global i32 9
@kept = global ptr null
@constant = constant i32 5
@_ZTIi = external constant ptr
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @exit(i32)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)
declare void @__cxa_throw(ptr, ptr, ptr)
define i32 @read(ptr %p) { %v = load i32, ptr %p  ret i32 %v }
define i32 @write(ptr %p) { store i32 7, ptr %p  ret i32 0 }
define i32 @ignore(ptr %p) { ret i32 0 }
define i32 @keep(ptr %p) { store ptr %p, ptr @kept  ret i32 0 }
define ptr @same(ptr %p) { ret ptr %p }
define i32 @update(ptr %p) { store i32 7, ptr %p  %v = load i32, ptr %p  ret i32 %v }
define i32 @add(ptr %p, ptr %q) { %b = load i32, ptr %q  %a = load i32, ptr %p  %s = add i32 %a, %b  store i32 %s, ptr %p  ret i32 %s }
define i32 @sum(ptr %p, ptr %q) { %b = load i32, ptr %q  %a = load i32, ptr %p  %s = add i32 %a, %b  ret i32 %s }
define i32 @both(ptr %p) { %w = call i32 @write(ptr %p)  %v = load i32, ptr @g  ret i32 %v }
define void @throws(ptr %p) { store i32 7, ptr %p  call void @__cxa_throw(ptr @h, ptr @_ZTIi, ptr null)  unreachable }
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"A", !2, i64 0, !2, i64 4}
!5 = !{!"B", !2, i64 0, !4, i64 4}
!6 = !{!"alien", !{!"another root"}, i64 0}
!10 = distinct !{!10}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!20 = distinct !{!20, !{!"llvm.loop.mustprogress"}}
`
const tbaa = (base: number, access = base, offset = 0) => `!tbaa !{!${base}, !${access}, i64 ${offset}}`
const [CHAR, INT, FLOAT] = [1, 2, 3].map((type) => tbaa(type))
const typed = (stored: string, loaded: string, between = '') =>
  `store i32 7, ptr @g, ${stored}|${between}|%r = load i32, ptr @g, ${loaded}`
const SECOND = 'getelementptr (i8, ptr @g, i64 4)'
const DECLARE = 'call void @llvm.experimental.noalias.scope.decl(metadata !{!11})|'
const [INSIDE, OUTSIDE] = ['!alias.scope !{!11}', '!noalias !{!11}']
/** Each round writes the element that the next one reads. */
const rounds = (before: string, within: string) =>
  `${before}br label %l|l:|%i = phi i64 [0, %0], [%j, %l]|${within}%j = add i64 %i, 1
  %p = getelementptr i32, ptr @g, i64 %i|%q = getelementptr i32, ptr @g, i64 %j|%r = load i32, ptr %p, ${OUTSIDE}
  store i32 %r, ptr %q, ${INSIDE}|%c = icmp ult i64 %j, 3|br i1 %c, label %l, label %e|e:`
const caught = (call: string) =>
  `invoke void ${call} to label %a unwind label %b|b:|%l = landingpad { ptr, i32 } catch ptr null|br label %a|a:|%r = load i32, ptr @g`
const USE_KEPT = '|%k = load ptr, ptr @kept|%r = call i32 '
const START = '%t = call ptr @llvm.invariant.start.p0(i64 4, ptr @g)|'
const spin = (body: string, metadata = '') => `br label %l|l:|${body}|br label %l${metadata}|e:`

/** The lines of a `main` that returns `%r`, then its attributes, then other functions. */
function program(code: string): string {
  const [lines, attributes = '', others = ''] = code.replaceAll('|', '\n').split('§')
  const result = lines.includes('%r =') ? '%r' : '0'
  return `${PRELUDE}${others}\ndefine i32 @main() ${attributes} personality ptr @exit {\n${lines}\nret i32 ${result}\n}`
}

// prettier-ignore
test.each([
  ['%r = call i32 @write(ptr readonly @g)', 'ub: it writes @g through argument 1 of @write, which readonly rules out'],
  ['%r = call i32 @both(ptr readonly @g)', 'through argument 1 of @both, which readonly'],
  ['%r = call i32 @read(ptr readnone @g)', 'which readnone rules out'],
  ['%r = call i32 @add(ptr @g, ptr readonly @g)', 'i32 2'],
  ['%p = call ptr @same(ptr readonly @g)|%r = call i32 @update(ptr %p)', 'i32 7'],
  ['call void @f(ptr @g)§§define void @f(ptr readonly %p) { call ptr @strcpy(ptr %p, ptr @h)  ret void }', 'which readonly'],
  ['call void @f(ptr @g)§§define void @f(ptr readnone %p) { call i64 @strlen(ptr %p)  ret void }', 'which readnone'],
  ['%r = call i32 @read(ptr writeonly @g)', 'i32 poison'],
  ['%r = call i32 @update(ptr writeonly @g)', 'i32 7'],

  ['%r = call i32 @add(ptr noalias @g, ptr @g)', 'ub: it writes @g through argument 1 of @add where it was read through another pointer, which noalias'],
  ['%r = call i32 @add(ptr @g, ptr noalias @g)', 'where it was read through argument 2 of @add, on which this pointer is not based'],
  ['%r = call i32 @both(ptr noalias @g)', 'ub: it reads @g where it was written through argument 1 of @both'],
  [`%r = call i32 @add(ptr noalias @g, ptr noalias ${SECOND})`, 'i32 3'],
  ['%r = call i32 @sum(ptr noalias @g, ptr noalias @g)', 'i32 2'],
  ['store i32 3, ptr @g|call i32 @update(ptr noalias @g)|%r = call i32 @read(ptr noalias @g)', 'i32 7'],
  ['%r = call i32 @f(ptr @g)§§define i32 @f(ptr noalias %p) { call i32 @keep(ptr %p)  %k = load ptr, ptr @kept  %r = call i32 @add(ptr %p, ptr %k)  ret i32 %r }', 'i32 2'],
  ['%r = call i32 @f(ptr @g)§§define i32 @f(ptr noalias %p) { %i = ptrtoint ptr %p to i64  %k = inttoptr i64 %i to ptr  %r = call i32 @add(ptr %p, ptr %k)  ret i32 %r }', 'i32 2'],

  [`call i32 @keep(ptr captures(none) @g)${USE_KEPT}@read(ptr %k)`, 'ub: it reads @g through a copy that was kept of argument 1 of @keep, which captures(none) rules out'],
  [`call i32 @keep(ptr nocapture @g)${USE_KEPT}@read(ptr %k)`, 'which nocapture rules out'],
  [`call i32 @keep(ptr captures(address, read_provenance) @g)${USE_KEPT}@read(ptr %k)`, 'i32 1'],
  [`call i32 @keep(ptr captures(address, read_provenance) @g)${USE_KEPT}@write(ptr %k)`, 'ub: it writes @g through a copy'],
  [`call i32 @keep(ptr captures(ret: address, provenance) @g)${USE_KEPT}@read(ptr %k)`, 'ub: it reads @g through a copy'],
  ['%p = call ptr @same(ptr captures(ret: address, provenance) @g)|%r = call i32 @update(ptr %p)', 'i32 7'],
  ['%p = call ptr @same(ptr captures(address) @g)|%r = call i32 @read(ptr %p)', 'which captures(address) rules out'],
  [`store ptr @g, ptr @kept, !captures !{!"address"}${USE_KEPT}@read(ptr %k)`, 'which !captures rules out'],
  [`store ptr @g, ptr @kept, !captures !{!"read_provenance"}${USE_KEPT}@read(ptr %k)`, 'i32 1'],

  ['%r = call i32 @read(ptr initializes((0, 4)) @g)', 'i32 poison'],
  ['%r = call i32 @read(ptr initializes((4, 8)) @g)', 'i32 1'],
  ['%r = call i32 @update(ptr initializes((0, 4)) @g)', 'i32 7'],
  ['call i32 @write(ptr initializes((0, 8)) @g)|%r = load i32, ptr @g', 'i32 7'],
  [`call i32 @write(ptr initializes((0, 8)) @g)|%r = load i32, ptr ${SECOND}`, 'i32 0 (undef)'],
  ['call void @f(ptr @g)§§define void @f(ptr initializes((0, 4)) %p) { store volatile i32 0, ptr %p  ret void }', 'which initializes rules out'],
  ['call i32 @write(ptr dead_on_return @g)|%r = load i32, ptr @g', 'i32 poison'],
  [`call i32 @write(ptr dead_on_return @g)|%r = load i32, ptr ${SECOND}`, 'i32 2'],
  ['%p = call ptr @malloc(i64 99999)|%q = getelementptr i8, ptr %p, i64 70000|call i32 @write(ptr dead_on_return %q)|%r = load i32, ptr %q', 'i32 poison'],
  ['call i32 @write(ptr dead_on_unwind @g)|%r = load i32, ptr @g', 'i32 7'],
  [caught('@throws(ptr dead_on_unwind @g)'), 'i32 poison'],
  [caught('@throws(ptr noalias initializes((0, 8)) @g)'), 'i32 7'],
  ['call i32 @ignore(ptr writable dereferenceable(4) @constant)', 'which is constant, and writable rules that out'],
  ['%p = call ptr @malloc(i64 1)|call void @f(ptr %p)§§define void @f(ptr nofree %p) { call void @free(ptr %p)  ret void }', 'through argument 1 of @f, which nofree'],
  ['%p = alloca i32|%r = tail call i32 @write(ptr %p)', 'which tail rules out'],
  ['%p = alloca i32|%r = tail call i32 @update(ptr byval(i32) %p)', 'i32 7'],

  ['%r = call i32 @write(ptr @g) memory(read)', 'ub: it writes @g, which the memory effects of @write rule out'],
  ['%r = call i32 @both(ptr @g) memory(readwrite, argmem: read)', 'ub: it writes @g through an argument, which the memory effects of @both'],
  ['%r = call i32 @keep(ptr @kept) memory(argmem: write)', 'ub: it writes @kept not through an argument'],
  ['%r = call i32 @both(ptr @h) argmemonly', 'i32 poison'],
  ['%r = call i32 @both(ptr @h) memory(read, argmem: write)', 'i32 1'],
  ['%r = call i32 @read(ptr @g) memory(write)', 'i32 poison'],
  ['%r = call i32 @update(ptr @g) memory(argmem: write)', 'i32 7'],
  ['%r = call i32 @f()§§define i32 @f() memory(none) { %v = load i32, ptr @h, !tbaa !{!2, !2, i64 0, i64 1}  ret i32 %v }', 'i32 9'],
  ['%r = call i32 @f(ptr @g, i32 40)§§define i32 @f(ptr noalias %p, i32 %n) memory(argmem: readwrite) { store i32 %n, ptr %p  %m = sub i32 %n, 1  %c = icmp eq i32 %n, 5  br i1 %c, label %e, label %d  d: call i32 @f(ptr %p, i32 %m)  br label %e  e: %v = load i32, ptr %p  ret i32 %v }', 'i32 5'],

  [typed(FLOAT, INT), 'ub: it reads @g as int where it was written as float, which !tbaa rules out'],
  [typed(tbaa(4, 2, 0), tbaa(4, 2, 4)), 'as int at offset 4 of A where it was written as int at offset 0 of A'],
  [typed(tbaa(5, 2, 8), tbaa(4, 2, 4)), 'i32 7'],
  [typed(tbaa(5, 2, 8), INT), 'i32 7'],
  [typed(CHAR, INT), 'i32 7'],
  [typed(FLOAT, CHAR), 'i32 7'],
  [typed(tbaa(6), INT), 'i32 7'],
  [typed(FLOAT, INT, `store i32 8, ptr @g, ${INT}`), 'i32 8'],
  [typed(FLOAT, INT, 'call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr @h, i64 4, i1 0)'), 'i32 9'],
  [`%p = call ptr @malloc(i64 4)|store i32 1, ptr %p, ${FLOAT}|call void @free(ptr %p)|%q = call ptr @malloc(i64 4)|%r = load i32, ptr %q, ${INT}`, '(undef)'],

  [typed(INSIDE, OUTSIDE), 'ub: it reads @g where it was written before, which !alias.scope and !noalias rule out'],
  [`%v = load i32, ptr @g, ${INSIDE}|store i32 0, ptr @g, ${OUTSIDE}`, 'ub: it writes @g where it was read before'],
  [typed('!alias.scope !{!11, !12}', OUTSIDE), 'i32 7'],
  [rounds(DECLARE, ''), 'which !alias.scope and !noalias rule out'],
  [rounds('', DECLARE), 'i32 1'],
  [rounds('', ''), 'i32 1'],

  [`${START}call i32 @write(ptr @g)`, 'ub: it changes @g, which llvm.invariant.start rules out'],
  [`${START}store i32 1, ptr @g|%r = call i32 @update(ptr ${SECOND})`, 'i32 7'],
  [`${START}call void @llvm.invariant.end.p0(ptr %t, i64 4, ptr @g)|%r = call i32 @update(ptr @g)`, 'i32 7'],
  ['%v = load i32, ptr @g, !invariant.load !{}|call void @llvm.memset.p0.i64(ptr @g, i8 0, i64 16, i1 0)', 'which !invariant.load rules out'],
  ['%v = load i32, ptr @g, !tbaa !{!2, !2, i64 0, i64 1}|store i32 0, ptr @g', 'it changes @g, which !tbaa rules out'],
  [typed('!invariant.group !{}', '!invariant.group !{}', 'store i32 8, ptr @g'), 'which !invariant.group rules out'],
  ['store i32 1, ptr @g, !invariant.group !{}|store i32 8, ptr @g|%p = call ptr @llvm.launder.invariant.group.p0(ptr @g)|%r = load i32, ptr %p, !invariant.group !{}', 'i32 8'],

  ...['inrange(-4, 4) ([2 x [2 x i32]], ptr @g, i32 0, i32 0, i32 1)', '([2 x [2 x i32]], ptr @g, i32 0, inrange i32 0, i32 1)'].flatMap((gep) => [
    [`%p = getelementptr i32, ptr getelementptr ${gep}, i64 -1|%r = load i32, ptr %p`, 'i32 1'],
    [`%p = getelementptr i32, ptr getelementptr ${gep}, i64 1|%r = load i32, ptr %p`, 'at offset 4 from a constant getelementptr, which inrange(-4, 4) rules out'],
  ]),
  ...[`ptr align 8 ${SECOND}`, `ptr ${SECOND}, i32 8`].map((address) =>
    [`%v = call <2 x i32> @llvm.masked.load.v2i32.p0(${address}, <2 x i1> <i1 0, i1 1>, <2 x i32> poison)`, 'ub: the address is ']),
  [`%v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 8 ${SECOND}, <2 x i1> zeroinitializer, <2 x i32> poison)`, 'i32 0'],
  ['call void @llvm.assume(i1 true) [ "dereferenceable"(ptr @h, i64 5) ]', 'ub: it assumes that bytes are "dereferenceable"'],
  [`call void @llvm.assume(i1 true) [ "separate_storage"(ptr @g, ptr ${SECOND}) ]`, 'of two pointers into @g'],
  ['%r = call i32 @read(ptr @g), !callees !{ptr @write}', 'ub: it calls @read, which !callees rules out'],
  ['%r = call i32 @read(ptr @g), !callees !{ptr @write, ptr @read}', 'i32 1'],
  ['%r = call i32 @f(i32 1)§§define i32 @f(i32 %x) nocreateundeforpoison { %y = shl i32 %x, 32  ret i32 %y }', 'which nocreateundeforpoison'],

  ['call void @f()§norecurse§define void @f() { call i32 @main()  ret void }', 'ub: it calls @main inside a call of it, which norecurse rules out'],
  ['call void @f()|call void @f()§norecurse§define void @f() norecurse { ret void }', 'i32 0'],
  ['call void @exit(i32 0)§willreturn', 'ub: the program exits inside @main, which willreturn rules out'],
  [spin('%v = load i32, ptr @g') + '§mustprogress', 'ub: this loop repeats for ever without any effect, which mustprogress rules out'],
  [spin('', ', !llvm.loop !20'), 'which llvm.loop.mustprogress rules out'],
  [`call void @f()§willreturn§define void @f() { ${spin('')} ret void }`, 'inside @main, which willreturn rules out'],
  [`call void @f()§mustprogress§define void @f() { ${spin('')} ret void }`, 'limit'],
  [spin('%v = load volatile i32, ptr @g') + '§mustprogress', 'limit'],
  [spin('%i = phi i64 [0, %0], [%j, %l]|%j = add i64 %i, 1') + '§mustprogress', 'limit'],
  [spin('br label %in|in:|br i1 false, label %in, label %out, !llvm.loop !20|out:'), 'limit'],
])('%s', (code, wanted) => {
  const options = { steps: 20_000, memory: 2 ** 18 }
  const general = started(program(code), { ...options, quick: false })
  const end = ending(general)
  expect(end).toContain(wanted)

  // Again with every page and edge ready for the quick loop, and then from checkpoints on the way.
  const m = started(program(code), options)
  const snapshots = [m.snapshot()]
  for (let round = 0; round < 2; round++) {
    m.restore(snapshots)
    expect([ending(m), m.steps]).toEqual([end, general.steps])
  }
  m.restore(snapshots)
  for (m.run(m.steps + 1); !m.outcome && snapshots.length < 12; m.run(m.steps + 1)) snapshots.push(m.snapshot())
  m.finish()
  for (let at = snapshots.length - 1; at >= 0; at--) {
    m.restore(snapshots.slice(at, at + 2))
    expect([ending(m), m.steps]).toEqual([end, general.steps])
  }
})

test('a conflict leads back to the other access, and a broken promise to its call', () => {
  const earlier = (code: string) => {
    const outcome = started(program(`%x = add i8 1, 1|${code}`)).finish()
    return outcome.kind === 'ub' && [outcome.earlier!.site!.name, outcome.earlier!.step, outcome.earlier!.note]
  }
  expect(earlier('%r = call i32 @add(ptr noalias @g, ptr @g)')).toEqual(['%b in @add', 2, 'read here'])
  expect(earlier('%r = call i32 @both(ptr readonly @g)')).toEqual(['%r in @main', 1, 'promised here'])
})

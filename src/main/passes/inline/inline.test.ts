import { expect, test, vi } from 'vitest'
import { optimize, parse } from '../../../testing/ir'
import { attempt, compile, tool } from '../../../testing/llvm'
import { rewritesOf } from '../../../testing/rewrites'
import { Analyses } from '../../analysis/analyses'
import { Trait } from '../../ir/opcodes'
import { Rows } from '../../ir/rows'
import { inline } from '.'

const lines = (text: string) => text.replaceAll('; ', '\n')
const bodyOf = (text: string, name = 'f') => text.match(new RegExp(`^define .*@${name}\\([^]*?^}`, 'm'))![0]

function inlined(text: string, version = 22) {
  const result = optimize(lines(text), [inline])
  expect(attempt(`opt-${version}`, ['-disable-output'], result).stderr).toBe('')
  return result
}

const PROGRAM = `int printf(const char *, ...);
  #define INLINE static inline __attribute__((always_inline))
  struct Big { char tag; long v[6]; };
  static int twice(int x) { return x + x; }
  static int sign(int x) { if (x < 0) return -1; return x > 0 && twice(x); }
  INLINE long spoil(struct Big big) { for (int i = 0; i < 6; i++) big.v[0] += big.v[i]++; return big.v[0]; }
  INLINE int pick(int x) { int table[3] = { x, sign(x), 9 }; switch (x) { case 0: case 2: return table[x]; } return table[1]; }
  int main(void) {
    struct Big big = { 1, { 1, 2, 3, 4, 5, 6 } };
    for (int i = -2; i < 4; i++) printf("%d %d %ld %ld,", pick(i), sign(i) + twice(i), spoil(big), spoil(big) + big.v[1]);
  }`

test.each([
  [14, []],
  [14, ['-g']],
  [22, []],
  [22, ['-g']],
])('keeps what a program prints, under LLVM %i %s', (version, flags) => {
  const text = compile(PROGRAM, flags, version)
  for (const source of [text, tool(`opt-${version}`, ['-S', '-passes=sroa'], text)]) {
    const result = optimize(source, [inline])
    expect(bodyOf(result, 'main')).not.toMatch(/@(twice|sign|spoil|pick)/)
    const again = attempt(`opt-${version}`, ['-S', '-passes=default<O2>'], result)
    expect(again.stderr).toBe('')
    for (const each of [result, again.stdout])
      expect(tool(`lli-${version}`, [], each)).toBe(tool(`lli-${version}`, [], text))
  }
})

test('turns the calls under an invoke into invokes', () => {
  const source = `extern "C" int printf(const char *, ...);
    struct Guard { int n; ~Guard() { printf("~%d", n); } };
    __attribute__((noinline)) int risky(int x) { if (x % 3 == 0) throw x; return x; }
    static int both(int x) { return x > 1 ? risky(x) + risky(x + 1) : 0; }
    int main() { for (int i = 0; i < 6; i++) { int at = 1; try { Guard g{i}; at = both(i); at += both(at); } catch (int e) { at -= e; } printf(" %d,", at); } }`
  const text = tool('opt-22', ['-S', '-passes=sroa'], compile(source, ['-xc++', '-g']))
  const result = optimize(text, [inline])
  expect(
    bodyOf(result, 'main')
      .match(/invoke.*(risky|both)/g)
      ?.map((call) => call.slice(-5)),
  ).toEqual(Array(4).fill('risky'))
  const run = (module: string) => tool('lli-22', ['--dlopen=libstdc++.so.6'], module)
  expect(run(result)).toBe(run(text))
})

test('takes away the unwind edge where the callee cannot throw', () => {
  const result = inlined(`declare i32 @p(...); define i8 @g() { ret i8 1 }
    define i8 @f() personality ptr @p {; e:; %r = invoke i8 @g() to label %ok unwind label %pad
    ok:; %a = phi i8 [ %r, %e ]; ret i8 %a; pad:; %b = phi i8 [ 2, %e ]; landingpad i8 cleanup; ret i8 %b; }`)
  expect(bodyOf(result)).toMatch(/%a = phi i8 \[ 1, [^]*ret i8 poison/)
})

test('copies only reachable blocks, and gives poison for a callee that never returns', () => {
  const result = inlined(`define i8 @g() {; e:; br label %l; dead:; %d = add i8 %d, 1; br label %l
    l:; %p = phi i8 [ 0, %e ], [ %d, %dead ], [ %p, %l ]; br label %l; }
    define i8 @f() {; %r = call i8 @g(); ret i8 %r; dead:; %s = call i8 @g(); ret i8 %s; }`)
  expect(bodyOf(result)).toMatch(/%p.i = phi i8 \[ 0, %e.i \], \[ %p.i, %l.i \]\n[^]*ret i8 poison[^]*%s = call/)
})

test('moves slots to the entry block, and marks their lifetimes', () => {
  const result = inlined(`define void @g() {; %s = alloca i8; br label %b; b:; store i8 0, ptr %s; ret void; }
    define void @f() {; call void @g(); %own = alloca i8; br label %l; l:; call void @g(); br label %l; }`)
  expect(
    bodyOf(result)
      .split('\n\n')[0]
      .match(/alloca/g),
  ).toHaveLength(3)
  expect(
    bodyOf(result)
      .match(/lifetime\.\w+/g)
      ?.join(),
  ).toBe('lifetime.start,lifetime.end,lifetime.start,lifetime.end')
})

test.each([
  ['call', '', false],
  ['tail call', '', true],
  ['tail call', 'byval(i8)', false],
])('after a %s %s, keeps tail: %s', (call, byval, keeps) => {
  const result =
    inlined(`declare void @h(ptr); define void @g(ptr ${byval} %p) {; tail call void @h(ptr null); ret void; }
    define void @f(ptr %p) {; ${call} void @g(ptr ${byval} %p); ret void; }`)
  expect(bodyOf(result)).toContain(keeps ? ' tail call void @h' : '  call void @h')
})

test.each(['distinct !{!1, !2}', '!{!"named", !2}'])('gives each inlining its own alias scope for %s', (scope) => {
  const result = inlined(`declare void @llvm.experimental.noalias.scope.decl(metadata)
    define void @g(ptr %p, ptr %q) {; call void @llvm.experimental.noalias.scope.decl(metadata !0)
    store i8 0, ptr %p, !alias.scope !0; store i8 0, ptr %q, !noalias !0; ret void; }
    define void @f(ptr %p, ptr %q) {; call void @g(ptr %p, ptr %q); call void @g(ptr %q, ptr %p); ret void; }
    !0 = !{!1}; !1 = ${scope}; !2 = !{!"domain"}`)
  const lists = bodyOf(tool('opt-22', ['-S'], result)).match(/!\d+/g)!
  expect(lists).toEqual([0, 0, 0, 3, 3, 3].map((index) => lists[index]))
  expect(new Set([...lists, '!0']).size).toBe(3)
})

test('chains locations, and makes fresh loop and assignment ids', () => {
  const source = `void use(int *);
    static void leaf(int n) { int a; while (n--) { a = n; use(&a); } }
    static void middle(int n) { leaf(n); }
    void f(int n) { middle(n);
      middle(n); }`
  const tracked = tool('opt-22', ['-S', '-passes=declare-to-assign,sroa'], compile(source, ['-g']))
  const module = parse(optimize(tracked, [inline]))
  const { metadata, atoms } = module
  const { body } = module.findGlobal('f')!
  const attached = (name: string, within = body) =>
    within.instructions().flatMap((inst) => metadata.attachment(within.attachments(inst), atoms.intern(name)) || [])
  const chain = (location: number): string =>
    location ? `${metadata.text(metadata.field(location, 'line'))} ${chain(metadata.field(location, 'inlinedAt'))}` : ''

  const calls = body.instructions().filter((inst) => body.callee(inst) === module.findGlobal('use')!.value)
  expect(calls.map((call) => chain(body.location(call)))).toEqual(['2 3 4 ', '2 3 5 '])
  expect(attached('llvm.loop').map((loop) => chain(metadata.operand(loop, 1)))).toEqual(['2 3 4 ', '2 3 5 '])
  const original = attached('DIAssignID', module.findGlobal('leaf')!.body)
  expect(original).toHaveLength(2)
  expect(new Set([...original, ...attached('DIAssignID')]).size).toBe(6)
})

test('reconciles functions with and without debug information', () => {
  const source = `int located(int x) { return x; }
    __attribute__((nodebug)) int bare(int x) { return located(x) + 1; }
    int f(int x) { return bare(x); }`
  const result = optimize(compile(source, ['-g']), [inline])
  expect(attempt('opt-22', ['-disable-output'], result).stderr).toBe('')
  expect(bodyOf(result, 'bare')).not.toMatch(/dbg|@located/)
  expect(bodyOf(result)).toMatch(/add nsw .*!dbg/)
})

test('links each copy to its original', () => {
  const module = parse(
    lines(`define i8 @g(i8 %x) {; %a = add i8 %x, 1; %m = mul i8 %a, %a; ret i8 %m; }
    define i8 @f() {; %r = call i8 @g(i8 2); ret i8 %r; }`),
  )
  const [g, f] = module.definitions()
  const [{ rule, after }] = rewritesOf(module, inline)
  const pairs = [0, 1].map((n) => ({ copy: f.body.instructions()[n], original: g.body.instructions()[n] }))
  expect(rule).toBe('inline-small')
  expect(after?.copies?.from).toBe(g)
  expect(after?.copies?.pairs).toEqual(pairs)
})

interface Case {
  linkage?: string
  params?: string
  callee?: string
  code?: string
  caller?: string
  call?: string
}

test.each<[RegExp, Case]>([
  [/recursive/, { code: 'call void @f(ptr %p)' }],
  [/noinline/, { callee: 'noinline' }],
  [/noinline/, { callee: 'alwaysinline', call: 'call void @g(ptr %p) noinline' }],
  [/returns_twice/, { callee: 'returns_twice' }],
  [/returns_twice/, { code: 'call void @h(ptr %p) returns_twice' }],
  [/linker/, { linkage: 'weak' }],
  [/linker/, { linkage: 'linkonce' }],
  [/variable number/, { params: 'ptr %p, ...', call: 'call void (ptr, ...) @g(ptr %p)' }],
  [/another type/, { call: 'call void @g()' }],
  [/convention/, { linkage: 'fastcc' }],
  [/musttail/, { call: 'musttail call void @g(ptr %p)' }],
  [/musttail/, { code: 'musttail call void @h(ptr %p)' }],
  [/bundles/, { call: 'call void @g(ptr %p) [ "deopt"() ]' }],
  [/byval/, { params: 'ptr byval(i8) %p' }],
  [/inalloca/, { params: 'ptr inalloca(i8) %p' }],
  [/target-features/, { callee: '"target-features"="+avx"' }],
  [/strictfp/, { callee: 'strictfp' }],
  [/null_pointer_is_valid/, { callee: 'null_pointer_is_valid' }],
  [/vector-width/, { caller: '"min-legal-vector-width"="0"' }],
  [/collector/, { callee: 'gc "shadow-stack"' }],
  [
    /personality/,
    {
      callee: 'personality ptr @h',
      code: 'invoke void @h(ptr %p) to label %r unwind label %l; l:; landingpad i8 cleanup; br label %r; r:',
    },
  ],
  [/personality/, { callee: 'personality ptr @h', code: 'resume ptr %p; r:' }],
  [/address/, { code: 'store ptr blockaddress(@g, %b), ptr %p; br label %b; b:' }],
  [/stack space/, { code: 'br label %b; b:; alloca i8' }],
  [/2000 bytes/, { code: 'alloca [1000 x i8], i32 2' }],
  [/frameaddress/, { code: 'call ptr @llvm.frameaddress.p0(i32 0)' }],
  [/for ever/, { caller: 'mustprogress', code: 'br label %l; l:; br i1 true, label %l, label %r; r:' }],
  [/31 instructions/, { code: Array(30).fill('store i8 0, ptr %p').join('; ') }],
])('leaves a call, and says %s', (reason, parts) => {
  const { linkage = '', params = 'ptr %p', callee = '', code = '', caller = '', call = 'call void @g(ptr %p)' } = parts
  const text = lines(`declare void @h(ptr); declare ptr @llvm.frameaddress.p0(i32)
    define ${linkage} void @g(${params}) ${callee} {; ${code}; ret void; }
    define void @f(ptr %p) ${caller} {; ${call}; ret void; }`)
  expect(bodyOf(optimize(text, [inline]))).toMatch(/call .*@g\(/)
  const { body } = parse(text).findGlobal('f')!
  const site = body.instructions().find((inst) => body.is(inst, Trait.Call))!
  expect(inline.whyNot?.(body, site, new Analyses())[0].reason).toMatch(reason)
})

test('bounds the growth of a doubling chain', () => {
  const level = (n: number) =>
    `define void @f${n + 1}() alwaysinline {; call void @f${n}(); call void @f${n}(); ret void; }; `
  const result = optimize(lines(`declare void @f0(); ${Array.from({ length: 60 }, (_, n) => level(n)).join('')}`), [
    inline,
  ])
  expect(bodyOf(result, 'f10').match(/call/g)).toHaveLength(1024)
  expect(result.length).toBeLessThan(5e6)
})

test('moves each instruction once, among 10,000 calls in a block', () => {
  const calls = Array.from({ length: 10_000 }, (_, n) => `%v${n + 1} = call i32 @g(i32 %v${n})`).join('; ')
  const module = parse(
    lines(`define i32 @g(i32 %x) {; br label %b; b:; %y = add i32 %x, 1; ret i32 %y; }
    define i32 @f(i32 %v0) {; ${calls}; ret i32 %v10000; }`),
  )
  const link = vi.spyOn(Rows.prototype, 'link')
  expect(rewritesOf(module, inline)).toHaveLength(10_000)
  expect(link.mock.calls.length).toBeLessThan(10 * 10_000)
  link.mockRestore()
})

import { describe, expect, it } from 'vitest'
import { codeAfter, codeOf, tidy } from '../../../testing/code'
import { optimize, parse } from '../../../testing/ir'
import { compile, tool } from '../../../testing/llvm'
import { randomFlowProgram } from '../../../testing/random-flow'
import { Analyses } from '../../analysis/analyses'
import { mem2reg } from '.'

describe('mem2reg', () => {
  it('puts a phi only where a load needs one, and names it after the slot', () => {
    const text = `define i32 @f(i1 %c) {
      entry:
        %x = alloca i32
        %dead = alloca i32
        store i32 0, ptr %x
        br label %head
      head:
        br i1 %c, label %then, label %join
      then:
        store i32 1, ptr %dead
        %old = load i32, ptr %x
        %new = add i32 %old, 1
        store i32 %new, ptr %x
        br label %join
      join:
        br i1 %c, label %head, label %out
      out:
        %r = load i32, ptr %x
        ret i32 %r
      }`
    expect(codeAfter(mem2reg, text)).toBe(
      tidy(`entry:
        br label %head
      head:
        %x.0 = phi i32 [ 0, %entry ], [ %x.1, %join ]
        br i1 %c, label %then, label %join
      then:
        %new = add i32 %x.0, 1
        br label %join
      join:
        %x.1 = phi i32 [ %x.0, %head ], [ %new, %then ]
        br i1 %c, label %head, label %out
      out:
        ret i32 %x.1`),
    )
  })

  it.each([
    ['7', 'ret i32 7'],
    ['%maybePoison', '%x.0 = phi i32 [ undef, %entry ], [ %maybePoison, %then ]\nret i32 %x.0'],
  ])('lets only what cannot be poison stand in for an unset value: %s', (value, ending) => {
    const text = `define i32 @f(i1 %c, i32 %maybePoison) {
      entry:
        %x = alloca i32
        br i1 %c, label %then, label %join
      then:
        store i32 ${value}, ptr %x
        br label %join
      join:
        %r = load i32, ptr %x
        ret i32 %r
      }`
    expect(codeAfter(mem2reg, text).split('join:\n')[1]).toBe(ending)
  })

  it('promotes a slot once the slot that held its address is gone, through typed lifetime markers', () => {
    const text = `declare void @llvm.lifetime.start.p0i8(i64, i8*)
      \ndefine i32 @f() {
        %x = alloca i32
        %p = alloca i32*
        %bytes = bitcast i32* %x to i8*
        call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
        store i32* %x, i32** %p
        %q = load i32*, i32** %p
        store i32 5, i32* %q
        %r = load i32, i32* %x
        ret i32 %r
      }`
    expect(codeAfter(mem2reg, text, 14)).toBe('ret i32 5')
  })

  it.each([
    ['load volatile i32, ptr %x', 'an access to it is volatile'],
    ['load i8, ptr %x', 'it is accessed as another type'],
    ['store ptr %x, ptr %out', 'its address is stored'],
    ['call void %out(ptr %x)', 'its address is used by call'],
  ])('leaves a slot alone for %s, and says why', (use, reason) => {
    const text = `define void @f(ptr %out) {\n%x = alloca i32\n${use}\nret void\n}`
    expect(codeAfter(mem2reg, text)).toContain('%x = alloca i32')
    const { body } = parse(text).definitions()[0]
    expect(mem2reg.whyNot?.(body, body.first(body.entry), new Analyses())).toEqual([{ rule: 'promote', reason }])
  })

  it.each([
    ['records', 22, []],
    ['calls', 14, []],
    ['tracked assignments', 22, ['-Xclang', '-fexperimental-assignment-tracking=forced']],
  ])('gives a variable its value at each store and phi, in %s', (dialect, version, flags) => {
    const source = 'int f(int n) { int total = 3; if (n) total = 9; return total; }'
    let text = compile(source, ['-g', '-fno-discard-value-names', ...flags], version)
    if (dialect === 'tracked assignments') text = tool('opt-22', ['-S', '-passes=declare-to-assign'], text)
    expect(text).toMatch(dialect === 'tracked assignments' ? '#dbg_assign' : /dbg.declare/)
    const result = optimize(text, [mem2reg])
    expect(tool(`opt-${version}`, ['-S'], result)).toContain('DILocalVariable(name: "total"')
    const variable = /^(!\d+) = !DILocalVariable\(name: "total"/m.exec(result)?.[1]
    const records = codeOf(result).matchAll(
      new RegExp(`dbg.(\\w+)\\((?:metadata )?(.*?), (?:metadata )?${variable},`, 'g'),
    )
    expect([...records].map(([, kind, value]) => `${kind} ${value}`)).toEqual([
      'value i32 3',
      'value i32 9',
      'value i32 %total.0',
    ])
  })

  it.each([1, 2])('needs no more phis than LLVM on random flow, seed %i', async (seed) => {
    const text = tool('opt-22', ['-S', '-passes=unreachableblockelim'], await randomFlowProgram(seed, 150))
    const phis = (result: string) => result.split(' = phi ').length - 1
    const theirs = phis(tool('opt-22', ['-S', '-passes=mem2reg'], text))
    expect(theirs).toBeGreaterThan(300)
    expect(phis(optimize(text, [mem2reg]))).toBeLessThanOrEqual(theirs)
  })
})

import { expect, test } from 'vitest'
import { parse } from '../../testing/ir'
import { compile, tool } from '../../testing/llvm'
import type { Module } from './module'
import { usersOfType, usesOfGlobal } from './module-uses'
import { findStructs, type FinderOptions } from './type-finder'

const NAMES =
  'Named Record Assigned Inst Attached CallAttr Slot Source Operand Personality Attr Param Alias Init Unused'
const EVERY_PLACE = `
${NAMES.split(' ')
  .map((name) => `%${name} = type { i8, i8 }`)
  .join('\n')}
%Leaf = type { i8 }
%Left = type { %Right, %Leaf }
%Right = type { i8 }
%Root = type { %Left, %Right, { i1 } }
declare void @g(%Param, ptr byval(%Attr))
declare void @h(ptr)
@alias = alias %Alias, ptr @root
define void @f(ptr %p) personality ptr getelementptr (%Personality, ptr @root, i64 1) !dbg !5 {
  store %Operand zeroinitializer, ptr %p
  %q = getelementptr %Source, ptr %p, i64 1
  %s = alloca %Slot
  call void @h(ptr byval(%CallAttr) %p), !note !{!{%Attached undef}}
    #dbg_value(%Record undef, !6, !DIExpression(), !7)
    #dbg_assign(i8 0, !6, !DIExpression(), !8, ptr getelementptr (%Assigned, ptr @root, i64 1), !DIExpression(), !7)
  %v = load %Inst, ptr %p
  ret void
}
@root = global %Root zeroinitializer
@init = global ptr getelementptr (%Init, ptr @root, i64 1)
@root2 = global i8 0
!named = !{!0}
!llvm.module.flags = !{!2}
!llvm.dbg.cu = !{!3}
!0 = !{!1}
!1 = !{!0, %Named undef}
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !4)
!4 = !DIFile(filename: "a", directory: "")
!5 = distinct !DISubprogram(name: "f", unit: !3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "v", scope: !5)
!7 = !DILocation(line: 1, scope: !5)
!8 = distinct !DIAssignID()
`

const names = (module: Module, options?: FinderOptions) =>
  findStructs(module, options).map(({ type }) => module.atoms.nameText(type.name))
const printedBy = (opt: string, text: string) =>
  [...tool(opt, ['-S'], text).matchAll(/^%"?(.+?)"? = type /gm)].map((match) => match[1])
const struct = (module: Module, name: string) => module.types.find(module.atoms.intern(name))!

test('finds types in every place, in the order of LLVM', () => {
  const wanted = printedBy('opt-22', EVERY_PLACE)
  expect(wanted).toHaveLength(18)
  expect(names(parse(EVERY_PLACE), { onlyNamed: true })).toEqual(wanted)
})

test.each([14, 22])('agrees with LLVM %i on C++', (version) => {
  const source = `struct A { virtual ~A(); struct B *b; }; struct C { long x[9]; }; struct B : A { C c; };
    template <int N> struct T { T<N - 1> inner; T *self; }; template <> struct T<0> {};
    T<5> t; C f(C c, A *a) { try { delete a; } catch (B &b) { return b.c; } return c; }`
  const text = compile(source, ['-xc++', '-g'], version)
  expect(names(parse(text), { onlyNamed: true })).toEqual(printedBy(`opt-${version}`, text))
})

test('lists literal structs unless asked not to, and can walk one function', () => {
  const module = parse(EVERY_PLACE)
  expect(names(module).slice(0, 5)).toEqual(['Root', 'Left', 'Leaf', 'Right', ''])
  expect(names(module, { function: module.findGlobal('g')! })).toEqual(['Param', 'Attr'])
})

test('gives the path by which a type was first reached', () => {
  const module = parse(EVERY_PLACE)
  const path = (name: string) =>
    findStructs(module)
      .find(({ type }) => type === struct(module, name))!
      .path()
  expect(path('Leaf')).toMatchObject([
    { global: module.findGlobal('root') },
    ...['Root', 'Left', 'Leaf'].map((name) => ({ type: struct(module, name) })),
  ])
  expect(path('Attached').map(({ kind }) => kind)).toEqual(['global', 'instruction', 'value', 'value', 'value', 'type'])
})

test('gives the users of a type', () => {
  const module = parse(EVERY_PLACE)
  const users = (name: string) => usersOfType(module, struct(module, name)).map(({ kind }) => kind)
  expect(users('Right')).toEqual(['struct', 'struct'])
  for (const name of ['Init', 'Attr', 'Param', 'Personality']) expect(users(name)).toEqual(['global'])
  for (const name of ['Operand', 'Source', 'CallAttr', 'Record', 'Inst']) expect(users(name)).toEqual(['instruction'])
  expect(users('Unused')).toEqual([])
})

test('gives the uses of a global, through constants too', () => {
  const module = parse(`${EVERY_PLACE}\n!9 = !{i8 0, ptr @root, ptr @root2}`)
  expect(usesOfGlobal(module, module.findGlobal('root')!)).toMatchObject([
    { kind: 'global', part: 'initializer' },
    { kind: 'global', part: 'personality' },
    { kind: 'instruction', position: 4, isDebugUse: true },
    { kind: 'global', part: 'initializer' },
    { kind: 'node', node: module.metadata.find(9), position: 1 },
  ])
})

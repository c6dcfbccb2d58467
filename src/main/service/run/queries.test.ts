import { expect, test } from 'vitest'
import type { Position } from '../../../shared/api'
import { attempt, compile } from '../../../testing/llvm'
import { fileWith, idle, scratchFolder, sessionAfter, sessionOn } from '../../../testing/session'
import type { Session } from '../session'

const at = (name: string, step = 0): Position => ({ function: name, step, rewrite: null })

function idOf(session: Session, position: Position, part: string): number {
  const { text, lineIds } = session.code(position)
  return lineIds[text.split('\n').findLastIndex((line) => line.includes(part))]
}

const SOURCE = `
  enum colour { RED, GREEN };
  struct point { short x; unsigned y; };
  int mix(struct point *points, unsigned count) {
    enum colour colour = GREEN;
    struct point first = points[0];
    int unset, sum = 0;
    for (unsigned i = 0; i < 2; i++) { int gone = points[i].x; sum += gone; }
    return sum / (int)count;
  }`
const POINTS = 'ptr [2 x { i16, i32 }] [{ i16, i32 } { i16 3, i32 -1 }, { i16, i32 } { i16 4, i32 poison }]'

test('shows source variables in memory and in registers, and memory by type', async () => {
  const session = await sessionAfter(compile(SOURCE, ['-g', '-fno-discard-value-names']), ['mem2reg'])
  for (const step of [0, 1]) {
    await session.runStart({ at: at('mix', step), args: `${POINTS}, i32 0`, limits: { memory: 1 } })
    await session.runMove({ side: 0, move: 'resume' })
    expect(session.runState({ side: 0 })).toMatchObject({
      outcome: { outcome: 'ub', message: 'Undefined behaviour: it divides by zero' },
      stack: [{ function: 'mix', id: idOf(session, at('mix', step), 'sdiv'), source: '<stdin>:9' }],
    })
    const { variables } = session.runView({ side: 0, at: at('mix', step), depth: 1 })!
    const shown = variables.map(({ type, name, text }) => `${type} ${name} = ${text}`)
    expect(shown.filter((line) => !line.includes('unset'))).toEqual([
      'point * points = buffer#1',
      'unsigned int count = 0',
      'colour colour = GREEN',
      'point first = {x = 3, y = 4294967295}',
      'int sum = 7',
    ])
    const place = { ...variables[0].pointee!, offset: 13 }
    const { rows, marked } = session.runMemory({ side: 0, place, type: '', offset: 1, limit: 9 })
    expect([marked, ...rows.map(({ path, offset, text, bytes }) => [path, offset, text, bytes])]).toEqual([
      3,
      ['[0].y', 4, '-1', 'ff ff ff ff'],
      ['[1].x', 8, '4', '04 00'],
      ['[1].y', 12, 'poison', '!! !! !! !!'],
    ])
    expect(session.runMemory({ side: 0, place, type: 'i64', offset: 0, limit: 9 }).total).toBe(2)
    expect(session.runView({ side: 0, at: at('mix', 1 - step), depth: 1 })).toBeNull()
  }
})

const SHIFT = `define i32 @f(i32 %x) {
  %low = and i32 %x, 255
  %sum = add i32 %low, 1
  store volatile i32 %sum, ptr @g
  ret i32 %sum
}
@g = global i32 0
`
const logOf = (...flags: string[]) =>
  attempt('opt-22', ['-passes=instcombine', '-disable-output', '-print-changed', ...flags], SHIFT).stderr

test('names the pass that put a flag on an instruction', async () => {
  const session = await sessionOn(fileWith(logOf('-print-module-scope'), 'opt.log'))
  await idle(session)
  await session.runStart({ at: at('f', 1), args: 'i32 5', limits: {} })
  const id = idOf(session, at('f', 1), '= add')
  await session.runMove({ side: 0, move: { function: 'f', id } })
  expect(session.runState({ side: 0 })).toMatchObject({
    steps: 1,
    stack: [{ id, text: '%sum = add nuw nsw i32 %low, 1' }],
  })
  expect(session.runBlame({ side: 0, function: 'f', id, flag: 'nsw' })).toMatchObject({
    step: 1,
    pass: expect.stringMatching(/instcombine/i),
  })
  expect(session.runBlame({ side: 0, function: 'f', id, flag: 'exact' })).toBeNull()
})

test('refuses a fragment, and says how to get it whole', async () => {
  const session = await sessionOn(fileWith(logOf(), 'opt.log'))
  await idle(session)
  expect(() => session.runSignature(at('f', 1))).toThrow('-print-module-scope')
  await expect(session.runStart({ at: at('f', 1), args: 'i32 5', limits: {} })).rejects.toThrow('-print-module-scope')
})

test('a supplied result is given again in a replay, a run can be paused, and new steps end it', async () => {
  const session = await sessionAfter(`declare i8 @ask()
    define void @main() {
      %a = call i8 @ask()
      %b = call i8 @llvm.ctpop.i8(i8 %a)
      br label %spin
    spin:
      br label %spin
    }`)
  await session.runStart({ at: at('main'), args: '', limits: {} })
  await session.runMove({ side: 0, move: 'resume' })
  expect(session.runState({ side: 0 })?.outcome?.callee).toEqual({ name: 'ask', type: 'i8' })
  expect(() => session.runSupply({ side: 0, result: '1.5' })).toThrow()
  session.runSupply({ side: 0, result: '7' })
  const moving = session.runMove({ side: 0, move: 'resume' })
  await expect.poll(() => session.runState({ side: 0 })?.steps).toBeGreaterThan(1000)
  session.runPause()
  await moving
  expect(session.runState({ side: 0 })).toMatchObject({ pause: 'paused', isMoving: false, outcome: null })
  await session.runMove({ side: 0, move: { steps: 2 } })
  expect(session.runView({ side: 0, at: at('main'), depth: 1 })?.values.map(({ text }) => text)).toEqual(['7', '3'])
  session.run({ keep: 0, passes: [], overrideOptnone: false })
  expect(session.runState({ side: 0 })).toBeNull()
})

const OWNER = `
  void *malloc(unsigned long); void free(void *); int puts(const char *);
  struct node { int keys[2][2]; struct node *next; };
  struct node root;
  int size(int wide, char tag) { return wide + tag; }
  int main(int argc, char **argv) {
    struct node *node = malloc(sizeof *node);
    node->keys[1][0] = size(argc, 0);
    puts(argv[2]);
    free(node);
    return node->keys[1][0];
  }`

test('takes a command line, names arguments and memory as the source does, and goes back to a free', async () => {
  const session = await sessionAfter(compile(OWNER, ['-g']), ['mem2reg'])
  for (const step of [0, session.timeline({ function: 'size' }).at(-1)!.step])
    expect(session.runSignature(at('size', step)).parameters.map((each) => each.sourceName)).toEqual(['wide', 'tag'])
  await session.runStart({ at: at('main'), args: '', commandLine: `-n 'twö words'`, limits: {} })
  await session.runMove({ side: 0, move: 'resume' })
  const { outcome, stdout } = session.runState({ side: 0 })!
  expect([stdout, outcome?.outcome]).toEqual(['twö words\n', 'ub'])
  await session.runMove({ side: 0, move: { steps: outcome!.earlier!.step } })
  expect(session.runState({ side: 0 })?.stack[0].text).toContain('@free')
  const page = (place) => session.runMemory({ side: 0, place, type: '', offset: 2, limit: 9 })
  const heap = page(session.runView({ side: 0, at: at('main'), depth: 1 })!.variables[2].pointee)
  expect(heap.name).toMatch(/^\*node /)
  expect(heap.rows.map(({ type, path, text }) => `${type} ${path} = ${text}`)).toEqual([
    'int .keys[1][0] = 3',
    'int .keys[1][1] = undef',
    'node * .next = undef',
  ])
  expect(page(session.runGlobal({ side: 0, name: 'root' })).rows[2].path).toBe('.next')
})

test('shows the members that a class inherits', async () => {
  const source = `struct Empty {}; struct A : Empty { int a = 1; }; struct B { short b = 2; };
    struct C : A, B { int c = 3; }; int main() { C both; __builtin_unreachable(); }`
  const session = await sessionAfter(compile(source, ['-xc++', '-g']), [])
  await session.runStart({ at: at('main'), args: '', limits: {} })
  await session.runMove({ side: 0, move: 'resume' })
  expect(session.runView({ side: 0, at: at('main'), depth: 1 })?.variables[0].text).toBe('{a = 1, b = 2, c = 3}')
})

test.each([
  ['i32 %x', 'DW_OP_plus_uconst, 7, DW_OP_stack_value', '-1'],
  ['i32 %x', 'DW_OP_constu, 28, DW_OP_shr, DW_OP_stack_value', '15'],
  ['i32 %x', 'DW_OP_constu, 2, DW_OP_shra, DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value', '-6'],
  [
    'i8 -8',
    'DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_stack_value',
    '248',
  ],
  ['i8 -8', 'DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value', '-8'],
  ['!DIArgList(i32 2, i32 %x)', 'DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_minus, DW_OP_stack_value', '10'],
  ['ptr %p', 'DW_OP_plus_uconst, 4, DW_OP_deref', '6'],
  ['ptr %p', 'DW_OP_plus_uconst, 8, DW_OP_deref', 'not known here'],
  ['i32 %x', 'DW_OP_constu, 0, DW_OP_div, DW_OP_stack_value', 'not known here'],
  ['i32 %x', 'DW_OP_constu, 1, DW_OP_lt, DW_OP_stack_value', 'not known here'],
  ['i32 %x', 'DW_OP_LLVM_fragment, 0, 16', 'not known here'],
])('a variable that is %s with %s reads %s', async (value, expression, text) => {
  const session = await sessionAfter(
    `define void @f(i32 %x, ptr %p) !dbg !3 {
        #dbg_value(${value}, !4, !DIExpression(${expression}), !5)
      ret void, !dbg !5
    }
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!2}
    !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
    !1 = !DIFile(filename: "f.c", directory: "")
    !2 = !{i32 2, !"Debug Info Version", i32 3}
    !3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
    !4 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
    !5 = !DILocation(line: 1, scope: !3)`,
    [],
  )
  await session.runStart({ at: at('f'), args: 'i32 -8, ptr [2 x i32] [i32 5, i32 6]', limits: { memory: 1 } })
  expect(session.runView({ side: 0, at: at('f'), depth: 1 })?.variables[0].text).toBe(text)
})

test('fetches the whole module for a run where a command was recorded in fragments', async () => {
  const session = await sessionOn(fileWith(SHIFT))
  const words = ['opt-22', '-passes=instcombine', '-disable-output', fileWith(SHIFT)]
  await session.recorded.record({ words, folder: scratchFolder() }, ['f'])
  await idle(session)
  const { step, form } = session.timeline({ function: 'f' }).find(({ pass }) => /instcombine/i.test(pass))!
  expect(form).toBe('fragment')
  await session.runStart({ at: at('f', step), args: 'i32 261', limits: {} })
  await session.runMove({ side: 0, move: 'over' })
  expect(session.runState({ side: 0 })?.stack[0].text).toBe('%sum = add nuw nsw i32 %low, 1')
  await session.runMove({ side: 0, move: 'resume' })
  expect(session.runState({ side: 0 })?.outcome?.value).toBe('i32 6')
})

test('puts no values on a text that lacks what a loop pass did outside its loop', async () => {
  const source = fileWith(`define i32 @f(i32 %n) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
      %more = add i32 %sum, 3
      %next = add i32 %i, 1
      %again = icmp ult i32 %next, %n
      br i1 %again, label %loop, label %out
    out:
      %last = phi i32 [ %more, %loop ]
      br label %end
    end:
      %result = xor i32 %last, 1
      ret i32 %result
    }`)
  const session = await sessionOn(source)
  await session.recorded.record({ words: ['opt-16', '-passes=indvars', '-S', source], folder: scratchFolder() }, ['f'])
  await idle(session)
  const { step, form } = session.timeline({ function: 'f' }).find(({ pass }) => /IndVar/.test(pass))!
  await session.runStart({ at: at('f', step), args: 'i32 4', limits: {} })
  await session.runMove({ side: 0, move: 'resume' })
  await session.runMove({ side: 0, move: 'back' })
  const { text, lineIds } = session.runCode({ side: 0, function: 'f' })
  expect([form, text === session.code(at('f', step)).text]).toEqual(['spliced', false])
  expect(session.runView({ side: 0, at: at('f', step), depth: 1 })).toBeNull()
  const { id, text: value } = session.runView({ side: 0, at: 'f', depth: 1 })!.values.at(-1)!
  expect([text.split('\n')[lineIds.indexOf(id)], value]).toEqual([expect.stringContaining('%result = xor'), '13'])
})

test('inlined code is placed in its callee, and in the function that it stands in', async () => {
  const source = 'static int ratio(int a, int b) { return a / b; }\nint half(int b) {\n  return ratio(8, b);\n}'
  const session = await sessionAfter(compile(source, ['-g']), ['inline'])
  const { step } = session.timeline({ function: 'half' }).at(-1)!
  await session.runStart({ at: at('half', step), args: 'i32 0', limits: { memory: 1 } })
  await session.runMove({ side: 0, move: 'resume' })
  expect(session.runState({ side: 0 })).toMatchObject({
    stack: [{ function: 'half', source: '<stdin>:1, inlined at <stdin>:3' }],
  })
})

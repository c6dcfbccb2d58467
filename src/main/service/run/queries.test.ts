import { expect, test } from 'vitest'
import type { Position } from '../../../shared/api'
import { compile, attempt } from '../../../testing/llvm'
import { fileWith, idle, sessionAfter, sessionOn } from '../../../testing/session'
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
    await session.runMove('resume')
    expect(session.runState()).toMatchObject({
      outcome: { outcome: 'ub', message: 'Undefined behaviour: it divides by zero' },
      stack: [{ function: 'mix', id: idOf(session, at('mix', step), 'sdiv'), source: '<stdin>:9' }],
    })
    const { variables } = session.runView({ at: at('mix', step), depth: 1 })!
    const shown = variables.map(({ type, name, text }) => `${type} ${name} = ${text}`)
    expect(shown.filter((line) => !line.includes('unset'))).toEqual([
      'point * points = buffer#1',
      'unsigned int count = 0',
      'colour colour = GREEN',
      'point first = {x = 3, y = 4294967295}',
      'int sum = 7',
    ])
    const place = { ...variables[0].pointee!, offset: 13 }
    const { rows, marked } = session.runMemory({ place, type: '', offset: 1, limit: 9 })
    expect([marked, ...rows.map(({ path, offset, text, bytes }) => [path, offset, text, bytes])]).toEqual([
      3,
      ['[0].1', 4, '-1', 'ff ff ff ff'],
      ['[1].0', 8, '4', '04 00'],
      ['[1].1', 12, 'poison', '!! !! !! !!'],
    ])
    expect(session.runMemory({ place, type: 'i64', offset: 0, limit: 9 }).total).toBe(2)
    expect(session.runView({ at: at('mix', 1 - step), depth: 1 })).toBeNull()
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
  await session.runMove({ function: 'f', id })
  expect(session.runState()).toMatchObject({ steps: 1, stack: [{ id, text: '%sum = add nuw nsw i32 %low, 1' }] })
  expect(session.runBlame({ function: 'f', id, flag: 'nsw' })).toMatchObject({
    step: 1,
    pass: expect.stringMatching(/instcombine/i),
  })
  expect(session.runBlame({ function: 'f', id, flag: 'exact' })).toBeNull()
})

test('refuses a fragment, and says how to get it whole', async () => {
  const session = await sessionOn(fileWith(logOf(), 'opt.log'))
  await idle(session)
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
  await session.runMove('resume')
  expect(session.runState()?.outcome?.callee).toEqual({ name: 'ask', type: 'i8' })
  expect(() => session.runSupply({ result: '1.5' })).toThrow()
  session.runSupply({ result: '7' })
  const moving = session.runMove('resume')
  await expect.poll(() => session.runState()?.steps).toBeGreaterThan(1000)
  session.runPause()
  await moving
  expect(session.runState()).toMatchObject({ pause: 'paused', isMoving: false, outcome: null })
  await session.runMove({ steps: 2 })
  expect(session.runView({ at: at('main'), depth: 1 })?.values.map(({ text }) => text)).toEqual(['7', '3'])
  session.run({ keep: 0, passes: [], overrideOptnone: false })
  expect(session.runState()).toBeNull()
})

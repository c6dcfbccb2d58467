import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { compile } from '../../../testing/llvm'
import { ending, started } from '../../../testing/run'
import type { Machine } from '../machine'
import { localSlot } from '../registers'
import { show } from '../show'
import { Checkpoints } from './checkpoints'
import { parseCondition } from './condition'
import { Debugger, type Move } from './debugger'
import { valuesInScope } from './scope'

const module = parse(
  compile(
    `#include <stdio.h>
    #include <stdlib.h>
    int total;
    int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
    int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    int main(void) {
      int *kept = 0;
      for (int round = 0; round < 12; round++) {
        int *numbers = malloc(4 * (round * 300 + 6));
        for (int i = 0; i < 6; i++) numbers[i * (round * 50 + 1)] = numbers[i] = rand() % 100;
        qsort(numbers, 6, 4, order);
        total += fib(round % 5) + (kept ? *kept : 0);
        printf("%d ", total);
        free(kept);
        kept = numbers;
      }
      return total;
    }`,
    ['-fno-discard-value-names'],
  ),
)

/** All that a user can see of a moment. */
function picture(m: Machine): string {
  const seen: unknown[] = [m.steps, m.site?.inst, m.stdout.bytes().toString(), m.memory.serial]
  seen.push(
    m.edges.flatMap(({ routine, from, to, count }) => (count ? [`${routine.name} ${from} ${to} ${count}`] : [])).sort(),
  )
  for (let { frame, site } = m; frame && site; site = frame.call, frame = frame.caller) {
    const { body } = site.routine
    for (const local of valuesInScope(site))
      seen.push(show(body.type(local), m.read(frame, localSlot(local), body.type(local))))
  }
  return seen.join()
}

function make(move: Move) {
  for (;;) {
    const { done, value } = move.next()
    if (done) return value
  }
}

/** With a checkpoint after every stretch, so that they are merged often. */
function debugging() {
  const m = started(module)
  const checkpoints = new Checkpoints(m, 0)
  const siteOf = (name: string, opcode: RegExp) => {
    const routine = m.routineOf(module.findGlobal(name)!)
    return routine.siteAt(routine.body.instructions().find((inst) => opcode.test(routine.speller.instruction(inst)))!)
  }
  return { m, checkpoints, siteOf, debug: new Debugger(m, checkpoints) }
}

const reference = started(module, { quick: false })
const moments: { picture: string; depth: number }[] = []
for (; !reference.outcome; reference.run(reference.steps + 1))
  moments.push({ picture: picture(reference), depth: reference.frame!.depth })

test('any moment looks as it first did, however it is reached, and the run ends alike', async () => {
  const { m, debug } = debugging()
  const targets = await fc.sample(fc.nat(moments.length - 1), { seed: 3, numRuns: 40 })
  for (const target of targets) {
    for (let step = m.steps + 7; step < target; step += 37) make(debug.travel(step))
    make(debug.travel(target))
    expect(picture(m)).toBe(moments[target].picture)
  }
  make(debug.forward(0))
  expect([ending(m), m.stdout.bytes()]).toEqual([ending(reference), reference.stdout.bytes()])
  make(debug.travel(m.steps - 1))
  expect([m.outcome, picture(m)]).toEqual([null, moments.at(-1)!.picture])
})

test('stepping over and out, both ways, stops at the nearest moment that is no deeper', async () => {
  const { m, debug } = debugging()
  for (const from of await fc.sample(fc.nat(moments.length - 200), { seed: 4, numRuns: 30 })) {
    const depth = Math.max(moments[from].depth - (from % 2), 1)
    make(debug.travel(from))
    make(debug.forward(depth))
    expect(m.steps).toBe(moments.findIndex((each, at) => at > from && each.depth <= depth))
    make(debug.travel(from))
    make(debug.backward(depth))
    expect(m.steps).toBe(
      Math.max(
        moments.findLastIndex((each, at) => at < from && each.depth <= depth),
        0,
      ),
    )
  }
})

test('breakpoints and watchpoints hold at the same moments forwards and backwards', () => {
  const { m, debug, siteOf } = debugging()
  const site = siteOf('fib', /^%cmp = /)
  const total = m.memory.objectOf(m.globals.datumOf(module.findGlobal('total')!.value) as never)
  debug.setBreakpoints(new Map([[site, parseCondition(m, site, '%0 >= 4 || hits == 1')]]))
  debug.setWatches([{ serial: total.serial, address: total.start + 3, size: 1 }])
  const forwards = []
  for (let pause; (pause = make(debug.forward(0)));) forwards.push([pause, m.steps])
  expect(forwards.filter(([pause]) => pause === 'breakpoint')).toHaveLength(3)
  expect(forwards.filter(([pause]) => pause === 'watchpoint')).toHaveLength(12)
  const backwards = []
  for (let pause; (pause = make(debug.backward(0))) !== 'start';) backwards.push([pause, m.steps])
  expect(backwards.reverse()).toEqual(forwards)
  expect(m.steps).toBe(0)
})

test('a condition says what is wrong with it', () => {
  const { m, siteOf } = debugging()
  const site = siteOf('fib', /^%cmp = /)
  expect(() => parseCondition(m, site, '%cmp == true')).toThrow('%cmp has no value yet')
  expect(() => parseCondition(m, site, '%nothing < 1')).toThrow('there is no %nothing')
  expect(() => parseCondition(m, site, '%n')).toThrow('is no test')
})

test('checkpoints stay within their budget while a program rewrites its memory', () => {
  const text = `@g = global [16000000 x i8] zeroinitializer
    define void @main() { br label %a  a: call void @llvm.memset.p0.i64(ptr @g, i8 1, i64 16000000, i1 0)  br label %a }`
  const m = started(text, { memory: 2 ** 25 })
  const checkpoints = new Checkpoints(m, 0)
  for (let round = 0; round < 8; round++) checkpoints.run(Infinity)
  expect(m.steps).toBeLessThan(20)
  expect(checkpoints.bytes).toBeGreaterThan(0)
  expect(checkpoints.bytes).toBeLessThanOrEqual(256 * 2 ** 20)
})

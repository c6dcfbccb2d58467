import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { TOKEN_SIZE, type Code } from '../../../shared/model/code'
import { compile, tool } from '../../../testing/llvm'
import { randomFlowProgram } from '../../../testing/random-flow'
import { fileWith, scratchFolder } from '../../../testing/session'
import { optimize as optimizeText, parse } from '../../../testing/ir'
import type { Pass } from '../../passes/pass'
import { findPasses } from '../../passes/table'
import { printFunction } from '../../text/printer/function'
import { printModule } from '../../text/printer/module'
import { Printer } from '../../text/printer/printer'
import { Document } from '../document'
import { finish } from '../work'
import { moduleText } from './module-text'

const DEFAULT = findPasses(['default'])
const TOUR = readFileSync('resources/samples/tour.c', 'utf8')

const EXCEPTIONS = `
struct Guard { int *p; ~Guard() { ++*p; } };
struct Pair { long a, b, c; };
int risky(Pair); Pair make(int);
static int twice(int x) { return x * 2; }
int f(int x, int (*g)(int, ...)) {
  Guard guard{&x};
  try { switch (x) { case 1: return twice(x); case 7: x = g(x, 1.5); default: return risky(make(x * 8)); } }
  catch (int e) { return e * 3 * 5; }
}`

const COMPUTED_GOTO = `
int f(int x) {
  static void *places[] = { &&one, &&two };
  int y = x * 4;
  goto *places[x & 1];
one: y += 1;
two: return y;
}`

/** Each name is a type and a local at once. */
const CLASHING_NAMES = `
%0 = type { i32, %x }
%x = type { i32 }
declare %x @g(%x, ptr byval(%x))
define %x @f(%x %x, i1 %0, ptr %p) {
  %2 = alloca %0
  %3 = getelementptr inbounds %0, ptr %p, i32 0, i32 1
  %"a b" = call noundef %x @g(%x %x, ptr byval(%x) %3)
  %4 = insertvalue { i32, %x } poison, %x %"a b", 1
  %5 = va_arg ptr %p, %x
  %6 = xor i1 %0, %0
  br i1 %6, label %7, label %8
7:
  br label %8
8:
  %9 = phi %x [ %x, %1 ], [ %5, %7 ]
  ret %x %9
}`

const MODULES: Record<string, () => string | Promise<string>> = {
  'named values': () => compile(TOUR, ['-fno-discard-value-names']),
  'numbered values with debug records': () => compile(TOUR, ['-g', '-fdiscard-value-names']),
  'typed pointers with debug calls': () => compile(TOUR, ['-g', '-fdiscard-value-names'], 14),
  exceptions: () => compile(EXCEPTIONS, ['-xc++', '-fdiscard-value-names']),
  funclets: () => compile(EXCEPTIONS, ['-xc++', '--target=x86_64-windows-msvc']),
  'numbered blocks whose address is taken': () => compile(COMPUTED_GOTO, ['-fdiscard-value-names']),
  'random flow': () => randomFlowProgram(1, 30),
  'types named like locals': () => CLASHING_NAMES,
  ...Object.fromEntries(
    [1, 2, 3, 4].map((seed) => [`stress ${seed}`, () => tool('llvm-stress-22', [`-seed=${seed}`, '-size=200'])]),
  ),
}

async function record(text: string, passes: readonly Pass[] = DEFAULT) {
  const document = await Document.open(fileWith(text), scratchFolder())
  onTestFinished(() => document.close())
  finish(document.stages.plan(0, passes, false))
  expect(document.stages.refusal()).toBeNull()
  return document
}

function locals({ text, tokens }: Code) {
  const found: [string, number][] = []
  for (let at = 0; at < tokens.length; at += TOKEN_SIZE) {
    if (tokens[at + 3]) found.push([text.slice(tokens[at], tokens[at + 1]), tokens[at + 3]])
  }
  return found
}

describe.each(Object.keys(MODULES))('%s', (name) => {
  test('a stored function has the ids that the printer knows', async () => {
    const text = await MODULES[name]()
    const { history } = await record(text, [])
    const module = parse(text)
    for (const global of module.definitions()) {
      const printer = new Printer(module).noteTokens()
      printFunction(printer, global)
      const wanted = printer.takeCode()
      const { code } = history.snapshot({ function: module.nameOf(global), step: 0, rewrite: null })
      expect(locals(code)).toEqual(locals(wanted))
      expect(code.lineIds.slice(-wanted.lineIds.length)).toEqual(wanted.lineIds)
    }
  })

  test('the parts add up to the module after each stage', async () => {
    const text = await MODULES[name]()
    const { read } = (await record(text)).history
    expect(finish(moduleText(read, 0))).toEqual(printModule(parse(text)))
    for (const [stage, { lastStep }] of read.stages().entries()) {
      expect(finish(moduleText(read, lastStep!)).toString('latin1')).toBe(
        optimizeText(text, DEFAULT.slice(0, stage + 1)),
      )
    }
  })

  test("replaying a step's rewrites gives the stored version, through versions that parse", async () => {
    const { history, views } = await record(await MODULES[name]())
    let replayed = 0
    for (const name of history.names()) {
      for (const { step, changed, pass, rewriteCount } of history.timeline(name)) {
        if (!changed || pass === 'merge-types') continue
        const stored = history.snapshot({ function: name, step, rewrite: null })
        const { text, ids } = history.replay(name, step).after(rewriteCount).render()
        expect(text.trimEnd()).toBe(stored.code.text)
        expect(ids.order).toEqual(stored.ids.order)
        for (let rewrite = 0; rewrite < Math.min(rewriteCount, 5); rewrite++) {
          const at = { function: name, step, rewrite }
          const view = views.at(at)
          const order = view.body.blocks().flatMap((block) => [block, ...view.body.instructions(block)])
          expect(order.map(view.idOf)).toEqual(history.snapshot(at).ids.order)
          expect(history.snapshot(at).code.text).not.toContain('<badref>')
        }
        replayed++
      }
    }
    expect(replayed).toBeGreaterThan(0)
  })
})

test('a wide instruction that changes in every rewrite does not make the log quadratic', async () => {
  const cases = Array.from({ length: 2000 }, (_, index) => index)
  const { history } = await record(
    `define void @f(i32 %x) {
      switch i32 %x, label %end [ ${cases.map((index) => `i32 ${index}, label %b${index}`).join(' ')} ]
      ${cases.map((index) => `b${index}:\n br label %join`).join('\n')}
    join:
      call void @f(i32 0)
      br label %end
    end:
      ret void
    }`,
    findPasses(['simplifycfg']),
  )
  const { rewrites } = history.replay('f', 1)
  expect(rewrites.length).toBeGreaterThanOrEqual(cases.length - 1)
  expect(JSON.stringify(rewrites).length).toBeLessThan(30e6)
  expect(history.snapshot({ function: 'f', step: 1, rewrite: rewrites.length - 1 }).code.text).toContain(
    'i32 1999, label',
  )
})

import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse, print } from '../../../testing/ir'
import { compile, tool } from '../../../testing/llvm'
import { Random } from '../random'
import type { Steps } from '../testing'
import { reduceModule } from './reducer'
import { fewest } from './runs'
import { validModule, witnessOf, type Specimen } from './specimen'

function drive<Result>(work: Steps<Result>): Result {
  for (;;) {
    const next = work.next()
    if (next.done) return next.value
  }
}

async function reduced(
  text: string,
  isInteresting: (text: string) => boolean,
  run?: { function: string; args: string },
) {
  const bytes = Buffer.from(text, 'latin1')
  const entry = run && validModule(bytes)!.findGlobal(run.function)!
  const start: Specimen = { text: bytes, witness: entry ? drive(witnessOf(entry, { ...run, world: 0 }, 1e6)) : null }
  const best = await reduceModule(start, null, {
    test: (candidate) => Promise.resolve(isInteresting(candidate.text.toString('latin1')) ? candidate : null),
    drive: (work) => Promise.resolve(drive(work)),
    onCut: () => {},
  })
  return { text: best.text.toString('latin1').trim(), witness: best.witness }
}

const PROGRAM = `
struct point { int x, y; } origin = { 3, 4 };
static int scale(struct point *p, int by) { return p->x / by + p->y; }
int main(void) {
  int sum = 0;
  for (int i = 1; i < 5; i++) sum += i & 1 ? scale(&origin, i + 6) : 2;
  return sum;
}`

test.each([14, 22])('all but the one instruction goes, from the output of clang-%i -g', async (version) => {
  const { text } = await reduced(compile(PROGRAM, ['-g'], version), (text) => text.includes('sdiv'))
  expect(text).toMatch(/^define \w+ @f\(.*\) {\nbb0:\n {2}%v0 = sdiv i32 .*\n {2}ret .*\n}$/)
})

test('the witness follows the code into a callee, and never divides by zero', async () => {
  const isInteresting = (text: string) => /(%\w+) = sdiv i32 %\w+, %.*\n {2}ret i32 \1\n|add nsw i32 %div/.test(text)
  const source = compile(PROGRAM, ['-fno-discard-value-names'])
  const { text, witness } = await reduced(source, isInteresting, { function: 'main', args: '' })
  expect(text).toBe('define i32 @f(i32 %a0, i32 %a1) {\nbb0:\n  %v0 = sdiv i32 %a1, %a0\n  ret i32 %v0\n}')
  expect(witness!.args).toMatch(/^i32 7, /)
})

test('no candidate has undefined behaviour or runs for ever', async () => {
  const source = `define void @f(ptr %p) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}`
  const seen: string[] = []
  const run = { function: 'f', args: 'ptr null' }
  await reduced(source, (text) => seen.push(text) > 0 && text.includes('store') && text.includes('phi'), run)
  expect(seen.length).toBeGreaterThan(5)
  expect(seen.filter((text) => /store .* ptr null/.test(text) || !text.includes('ret '))).toEqual([])
})

test('what the test needs stays: an attribute, a flag, metadata and debug information', async () => {
  const wanted = ['nounwind', 'add nsw', '!tbaa', '#dbg_declare']
  const { text } = await reduced(compile(PROGRAM, ['-g']), (text) => wanted.every((each) => text.includes(each)))
  for (const each of wanted) expect(text).toContain(each)
  for (const each of ['uwtable', 'target', '@origin', 'llvm.ident', 'br ']) expect(text).not.toContain(each)
  tool('opt-22', ['-passes=verify', '-disable-output'], text)
})

test('a module that no cut changes is no candidate', async () => {
  const text = print(parse(compile('int g = 1; int f(void) { return g; }', ['-g'])))
  const unnumbered = (module: string) => module.replace(/!\d+/g, '!').split('\n').sort().join()
  let same = 0
  await reduced(text, (candidate) => unnumbered(candidate) === unnumbered(text) && ++same > 0)
  expect(same).toBe(0)
})

test.each([
  ['every construct of the language', () => readFileSync('src/main/text/fixtures/language.ll', 'latin1')],
  [
    'exceptions',
    () =>
      compile(
        'struct A { ~A(); }; int g(int); int f(int n) { try { A a; return g(n); } catch (int e) { return e; } }',
        ['-xc++', '-g'],
      ),
  ],
])('a test that decides at random gets valid IR: %s', async (_, source) => {
  const text = source()
  for (const seed of [1, 2]) {
    const random = new Random(seed)
    let accepted = 0
    // It turns down the large cuts, so that the small ones have something to work on.
    const isInteresting = (candidate: string) =>
      candidate.length > text.length / 3 && accepted < 15 && random.below(4) === 0 && ++accepted > 0
    const result = await reduced(text, isInteresting)
    expect(accepted).toBeGreaterThan(0)
    tool('opt-22', ['-passes=verify', '-disable-output'], result.text)
  }
})

test('a few needed items are found with a logarithmic number of tests', async () => {
  let tests = 0
  const items = Array.from({ length: 10_000 }, (_, at) => at)
  const passes = (rest: readonly number[]) => Promise.resolve(++tests > 0 && rest.includes(17) && rest.includes(9000))
  expect(await fewest(items, passes)).toEqual([17, 9000])
  expect(tests).toBeLessThan(80)
})

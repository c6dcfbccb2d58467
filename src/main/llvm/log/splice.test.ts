import { expect, test } from 'vitest'
import { compile } from '../../../testing/llvm'
import { bare, imported, LOOPS_IN_C, passLog, textAt } from '../../../testing/logs'

const MORE = `
int twins(int *a, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] * (k * 7 + 1);
  if (k > 3) s = odd(s);
  for (int i = 0; i < n; i++) s += a[i] * (k * 7 + 1);
  while (*a) { if (*a == k * 5) return s + 1; if (*a == n - k) break; a++; }
  return even(s) + k;
}`

/** Each loop step's function as spliced, and as LLVM prints it whole. */
function compared(passes: string, flags: string[]) {
  const module = passLog(compile(LOOPS_IN_C + MORE, flags), [], { passes: 'mem2reg,simplifycfg' }).output
  const [spliced, truth] = [[], ['-print-loop-func-scope']].map((more) =>
    imported(passLog(module, ['-print-changed', ...more], { passes }).log),
  )
  return spliced.names().flatMap((name) =>
    spliced
      .timeline(name)
      .filter(({ form, changed }) => form === 'spliced' && changed)
      .map(({ step }) => ({ ours: bare(textAt(spliced, name, step)), theirs: bare(textAt(truth, name, step)) })),
  )
}

test.each([[[]], [['-fno-discard-value-names']]])(
  'a pass that keeps to the dumped blocks is spliced exactly %j',
  (flags) => {
    const steps = compared('loop-mssa(licm)', flags)
    expect(steps.length).toBeGreaterThan(3)
    expect(steps.map(({ ours }) => ours)).toEqual(steps.map(({ theirs }) => theirs))
  },
)

test.each([[[]], [['-fno-discard-value-names']]])(
  'any other defines each name once, and keeps the rest %j',
  (flags) => {
    const steps = compared('loop(loop-rotate,indvars)', flags)
    expect(steps.length).toBeGreaterThan(6)
    for (const { ours, theirs } of steps) {
      const names = Array.from(ours.matchAll(/^ {2}%(\S+) = |^(\S+):/gm), ([, value, label]) => value ?? label)
      expect(new Set(names).size).toBe(names.length)
      const numbers = names.filter((name) => /^\d+$/.test(name)).map(Number)
      expect(numbers).toEqual(numbers.toSorted((a, b) => a - b))
      for (const kept of [/ call /g, /^ {2}ret /gm]) expect(ours.match(kept)?.length).toBe(theirs.match(kept)?.length)
    }
  },
)

test('what a rotation did outside the dump is marked, not made up', () => {
  const { ours, theirs } = compared('loop(loop-rotate)', []).find(({ ours }) => ours.includes('@twins'))
  expect(theirs).toMatch(/\{\n {2}%4 = icmp .*\n {2}br i1 %4, label %\.lr\.ph/)
  expect(ours).toMatch(/\{\n {2}br label %"\?4"\n\n\.lr\.ph:/)
})

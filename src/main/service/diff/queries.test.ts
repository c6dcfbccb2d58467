import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { DEFAULT_DIFF_OPTIONS as options } from '../../../shared/api/changes'
import { attempt, compile, tool } from '../../../testing/llvm'
import { fileWith, idle, sessionAfter, sessionOn } from '../../../testing/session'
import type { Session } from '../session'

const MODULE = `
define internal i32 @twice(i32 %v) {
  %t = xor i32 %v, 77
  ret i32 %t
}

define i32 @f(i32 %x, i32 %y) {
  %dead = add i32 %x, 1
  %k = udiv i32 %x, %y
  %again = udiv i32 %x, %y
  %r = mul i32 %again, 8
  %c = call i32 @twice(i32 %r)
  %s = sub i32 %c, %k
  ret i32 %s
}
`

const at = (step: number, name = 'f') => ({ function: name, step, rewrite: null })
const stepOf = (session: Session, pass: RegExp, name = 'f') =>
  session.timeline({ function: name }).find((row) => row.changed && pass.test(row.pass))?.step ?? NaN

function idOf(session: Session, step: number, start: string, name = 'f') {
  const { text, lineIds } = session.code(at(step, name))
  return lineIds[text.split('\n').findIndex((line) => line.trimStart().startsWith(start))]
}

async function opened(path: string) {
  const session = await sessionOn(path)
  await idle(session)
  return session
}

const logOf = (text: string, passes: string, ...flags: string[]) =>
  fileWith(
    attempt('opt-22', [`-passes=${passes}`, '-disable-output', '-print-changed', ...flags], text).stderr,
    'passes.log',
  )

const REAL = 'function(dce,early-cse,instcombine),cgscc(inline)'

describe.each([
  ['built in', false, () => sessionAfter(MODULE, ['dce', 'early-cse', 'instcombine-mul', 'inline'])],
  ['a log', true, () => opened(logOf(MODULE, REAL))],
  ['a log with addresses', false, () => opened(logOf(MODULE, REAL, '-print-inst-addrs'))],
] as const)('%s', (_, inferred, open) => {
  test('a step has its diff, and any two steps have theirs', async () => {
    const session = await open()
    expect(session.diff(at(stepOf(session, /dce/i)))).toMatchObject({
      counts: { added: 0, removed: 1, changed: 0, moved: 0 },
      pairing: inferred ? 'inferred' : 'exact',
    })
    const sides = {
      before: { run: 'main', step: 0 },
      after: { run: 'main', step: stepOf(session, /combine/i) },
      options,
    } as const
    const counts = { added: 0, removed: 2, changed: 1, moved: 0 }
    expect((await session.diffModules(sides)).parts).toEqual([{ function: 'f', kind: 'changed', counts }])
    expect((await session.diffPart({ ...sides, function: 'f' })).counts).toEqual(counts)
  })

  test('a life goes on through a replacement, and so does the selection', async () => {
    const session = await open()
    const [cse, combine] = [stepOf(session, /cse/i), stepOf(session, /combine/i)]
    const [mul, shl] = [idOf(session, 0, '%r'), idOf(session, combine, '%r')]
    const life = await session.life({ at: at(0), id: mul })
    expect(life).toMatchObject([
      { step: 0, pass: 'input', event: 'created', inferred: false },
      { step: cse, event: 'changed', text: '%r = mul i32 %k, 8', inferred },
      { step: combine, event: 'changed', text: '%r = shl i32 %k, 3', id: shl },
    ])
    expect(await session.life({ at: at(combine), id: shl })).toEqual(life)
    expect(await session.follow({ at: at(combine), id: mul })).toBe(shl)
    expect(await session.follow({ at: at(0), id: shl })).toBe(mul)
    const { ids, indices, distinct } = await session.touches(at(cse))
    const touches = Array.from(ids, (id, index) => ({ id, ...distinct[indices[index]] }))
    expect(touches.filter(({ step }) => step > 0)).toMatchObject([{ id: mul, step: cse, event: 'changed' }])
  })

  test('it tells where a value went, and where a copy came from', async () => {
    const session = await open()
    const last = async (step: number, start: string) =>
      (await session.life({ at: at(step), id: idOf(session, step, start) })).at(-1)
    expect(await last(0, '%again')).toMatchObject({
      event: 'removed',
      replacedBy: { id: idOf(session, 0, '%k'), text: '%k' },
    })
    expect(await last(0, '%dead')).toMatchObject({ event: 'removed', step: stepOf(session, /dce/i), replacedBy: null })
    expect(await last(stepOf(session, /inline/i), '%t')).toMatchObject({
      event: 'created',
      inlinedFrom: { function: 'twice' },
    })
  })

  test('a search finds where something appears and disappears', async () => {
    const session = await open()
    const search = async (by: 'text' | 'opcode' | 'callee', text: string) =>
      (await session.searchTimeline({ search: { by, text }, function: 'f' })).hits.map((hit) => [
        hit.step,
        hit.after,
        hit.example.text,
      ])
    expect(await search('opcode', 'shl')).toEqual([[stepOf(session, /combine/i), 1, '%r = shl i32 %k, 3']])
    expect((await search('opcode', 'udiv'))[1]).toEqual([stepOf(session, /cse/i), 1, '%again = udiv i32 %x, %y'])
    expect((await search('callee', '@twice'))[1].slice(0, 2)).toEqual([stepOf(session, /inline/i), 0])
    expect(await search('text', ', 77')).toHaveLength(1)
    for (const [by, text] of [
      ['opcode', 'div'],
      ['callee', 'twi'],
      ['callee', 'f'],
    ] as const)
      expect(await search(by, text)).toEqual([])
  })
})

test("where a log lacks a function's start, no pass is blamed for it", async () => {
  const session = await opened(logOf(MODULE, 'dce,instcombine', '-print-changed=quiet'))
  const step = session.timeline({ function: 'f' }).find((row) => row.form !== 'missing')?.step ?? NaN
  expect(await session.life({ at: at(step), id: idOf(session, step, '%k') })).toMatchObject([
    { pass: 'unknown', event: 'created' },
  ])
  expect(await session.searchTimeline({ search: { by: 'opcode', text: 'sub' }, function: 'f' })).toMatchObject({
    hits: [{ pass: 'unknown' }],
    coverage: { incomplete: 1, notice: expect.stringMatching(/^For 1 of 1 function, a log lacks only the input/) },
  })
  await session.openOther(logOf(MODULE, 'dce,instcombine'))
  const { functions } = await session.compareRuns({ options })
  expect(functions.map((each) => [each.function, each.verdict])).toEqual([
    ['f', 'same'],
    ['twice', 'unknown'],
  ])
  expect(session.diff(at(step)).notices).toEqual([expect.stringContaining('unknown')])
})

test('two files are compared, and a second file is needed', async () => {
  const session = await sessionAfter(MODULE, [])
  const sides = { before: { run: 'main', step: 0 }, after: { run: 'other', step: 0 }, options } as const
  await expect(session.diffModules(sides)).rejects.toThrow('No second file')
  await session.openOther(fileWith(`${MODULE.replace('sub i32', 'sub nsw i32')}@g = global i8 0`, 'b.ll'))
  expect(session.otherRun()).toMatchObject({ name: 'b.ll', lastStep: 0 })
  expect((await session.diffModules(sides)).parts).toMatchObject([
    { function: null, counts: { added: 1 } },
    { function: 'f', counts: { changed: 1 } },
  ])
  await session.openOther(fileWith(MODULE.replace('sub i32', 'oops i32')))
  expect(await session.diffModules(sides)).toMatchObject({
    isWhole: true,
    notices: [expect.stringContaining('line diff')],
  })
  expect(await session.diffPart({ ...sides, function: null })).toMatchObject({
    pairing: 'text',
    counts: { changed: 1 },
  })
})

test('two runs are aligned by their passes, and part where they first differ', async () => {
  const session = await sessionAfter(MODULE, ['dce', 'early-cse', 'instcombine-mul'])
  await session.openOther(logOf(MODULE, 'dce,instcombine,early-cse'))
  const rows = await session.alignRuns({ function: 'f', options })
  expect(rows.map(({ main, other, same }) => [main?.pass, other?.pass, same])).toEqual([
    ['input', 'input', true],
    ['dce', 'DCEPass', true],
    [undefined, 'InstCombinePass', false],
    ['early-cse', 'EarlyCSEPass', false],
    ['instcombine-mul', undefined, true],
  ])
  expect(await session.compareRuns({ options })).toMatchObject({
    functions: [
      { function: 'twice', verdict: 'same' },
      { function: 'f', verdict: 'rejoins', firstDifference: rows[2] },
    ],
    coverage: { functions: 2, incomplete: 0, notice: null },
  })
})

describe('source', () => {
  const SOURCE = 'int f(int x) {\n  int y = x * 8;\n  return y + 1;\n}\n'
  const compiled = (path: string) =>
    tool('clang-22', ['-g', '-O2', '-Xclang', '-disable-llvm-passes', '-S', '-emit-llvm', '-o', '-', path])

  test('a line has its instructions, and its file is read only once that is allowed', async () => {
    const path = fileWith(SOURCE, 'a.c')
    const session = await sessionAfter(compiled(path), ['mem2reg', 'instcombine-mul'])
    const map = session.sourceMap(at(0))
    expect(map).toMatchObject({ files: [path], firstLine: 1, inferred: false })
    const lives = await session.sourceLives({ at: at(0), file: 0, line: 2 })
    const product = lives.find(([first]) => first.text.includes('mul'))
    expect(product?.at(-1)).toMatchObject({ pass: 'instcombine-mul', rewrite: { rule: 'power-of-two' } })
    expect(map.places).toContainEqual({ id: product?.[0].id, file: 0, line: 2, column: 13 })

    const file = { at: at(0), file: 0 }
    expect(session.sourceText(file)).toEqual({ allowed: false, text: null, notice: null })
    session.changes.allowSource(session.changes.sourcePath(file), path)
    expect(session.sourceText(file)).toEqual({ allowed: true, text: SOURCE, notice: null })
    writeFileSync(path, `\n${readFileSync(path, 'utf8')}`)
    expect(session.sourceText(file).notice).toContain('has changed')
  })

  test("a fragment keeps its instructions' earlier locations, and without debug information there are none", async () => {
    const session = await opened(logOf(compile(SOURCE, ['-g']), 'mem2reg'))
    const map = session.sourceMap(at(stepOf(session, /Promote/)))
    expect([map.inferred, map.places.map(({ line }) => line)]).toEqual([true, [2, 3, 3]])
    expect(map.unlocated).toBe(0)
    expect((await sessionAfter(MODULE, [])).sourceMap(at(0)).files).toEqual([])
  })

  test('the instructions of a fragment whose lines are not known are counted', async () => {
    const session = await opened(logOf(compile(SOURCE, ['-g']), 'mem2reg', '-print-changed=quiet'))
    expect(session.sourceMap(at(session.timeline({ function: 'f' }).at(-1).step))).toMatchObject({
      places: [],
      unlocated: 3,
    })
  })
})

test('a dump of a loop alone says so in its diff, and parts no two runs', async () => {
  const loop = compile('int f(int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }')
  const passes = 'function(mem2reg,simplifycfg,loop-simplify,lcssa,loop(loop-rotate),instcombine)'
  const session = await opened(logOf(loop, passes))
  expect(session.diff(at(stepOf(session, /Rotate/))).notices).toContainEqual(expect.stringContaining('Not all of'))
  await session.openOther(logOf(loop, passes, '-print-loop-func-scope'))
  expect((await session.compareRuns({ options })).functions).toMatchObject([{ verdict: 'same' }])
})

test('a run that ends in a dump of a loop alone is not said to be the same as another', async () => {
  const loop = compile('int f(int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }')
  const start = 'mem2reg,simplifycfg,loop-simplify,lcssa'
  const session = await opened(logOf(loop, `function(${start},loop(loop-rotate))`))
  await session.openOther(logOf(loop, `function(${start})`))
  expect((await session.compareRuns({ options })).functions).toMatchObject([{ verdict: 'unknown' }])
})

test('a function that went with no dump is not put down to the pass whose dump shows it gone', async () => {
  const passes = '-passes=no-op-module,cgscc(inline),no-op-module'
  const { stderr } = attempt('opt-22', [passes, '-disable-output', '-print-after-all'], MODULE)
  const session = await opened(fileWith(stderr, 'passes.log'))
  const { hits } = await session.searchTimeline({ search: { by: 'opcode', text: 'xor' }, function: 'twice' })
  expect(hits.at(-1)).toMatchObject({ after: 0, pass: 'unknown' })
  const life = await session.life({ at: at(1, 'twice'), id: idOf(session, 1, '%t', 'twice') })
  expect(life.at(-1)).toMatchObject({ event: 'removed', pass: 'unknown' })
})

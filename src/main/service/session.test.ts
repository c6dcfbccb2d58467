import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import type { Position } from '../../shared/api'
import { TOKEN_SIZE, TokenKind } from '../../shared/model/code'
import { tool } from '../../testing/llvm'
import { reportOn, reportOptions } from '../../testing/reports'
import { fileWith, idle, scratchFolder, sessionAfter, sessionOn } from '../../testing/session'
import { DEFAULT_PIPELINE } from '../passes/table'
import type { Session } from './session'

const TWO = `define internal i32 @scale(i32 %v) {
  %r = mul i32 %v, 4
  ret i32 %r
}

define i32 @main(i32 %x, i32 %y) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %1 = load i32, ptr %slot
  %2 = mul i32 8, %1
  %3 = add i32 %2, %y
  %c = call i32 @scale(i32 %3)
  ret i32 %c
}
`
const PASSES = ['mem2reg', 'instcombine-mul', 'inline']
const PAGE = { offset: 0, limit: 100 }

const many = (count: number) =>
  Array.from({ length: count }, (_, index) => TWO.replace(/@(\w+)/g, `@$1${index}`)).join('')

function after(session: Session, pass: string, rewrite: number | null = null, name = 'main'): Position {
  return { function: name, step: session.timeline({ function: name }).find((row) => row.pass === pass)!.step, rewrite }
}

function idOfLine(session: Session, at: Position, start: string): number {
  const { text, lineIds } = session.code(at)
  return lineIds[text.split('\n').findIndex((line) => line.trim().startsWith(start))]
}

const last = (session: Session, name = 'main') => session.code({ function: name, step: 1e9, rewrite: null }).text

describe('opening', () => {
  test('answers before the job has run, and then fills the timeline', async () => {
    const session = await sessionOn(fileWith(TWO))
    expect(session.status().job).not.toBeNull()
    expect(session.status().document).toMatchObject({
      name: 'input.ll',
      firstFunction: 'main',
      pipeline: DEFAULT_PIPELINE,
    })
    expect(session.functions({ filter: '', ...PAGE }).rows).toMatchObject([
      { name: 'scale', size: null },
      { name: 'main' },
    ])
    const at = after(session, 'input')
    expect(session.code(at).text).toContain('%2 = mul i32 8, %1')
    expect(session.inspect({ at, target: idOfLine(session, at, '%2') })?.title).toBe('%2')
    await idle(session)
    expect(session.timeline({ function: 'main' }).map((row) => row.pass)).toEqual(['input', ...DEFAULT_PIPELINE])
    expect(session.functions({ filter: '@AI', ...PAGE })).toMatchObject({
      total: 1,
      rows: [{ name: 'main', inputSize: 7, size: 4 }],
    })
    expect(session.functionIndex({ filter: '', name: 'main' })).toBe(1)
    expect(session.functionIndex({ filter: 'sc', name: 'main' })).toBeNull()
  })

  test('a file that does not open leaves the old one', async () => {
    const session = await sessionAfter(TWO)
    const { document } = session.status()
    await session.open('/no/such.ll')
    expect(session.status()).toMatchObject({ document, error: 'cannot read /no/such.ll: no such file or directory' })
  })

  test('reads bitcode', async () => {
    const session = await sessionOn(fileWith(Buffer.from(tool('llvm-as-22', [], TWO), 'latin1'), 'a.bc'))
    await idle(session)
    expect(last(session)).toContain('shl i32 %x, 3')
    expect(session.status().document?.notices[0]).toContain('bitcode')
  })

  test('a damaged module is shown, marked and exported, and never optimised', async () => {
    const session = await sessionAfter(
      TWO.replace('add i32 %2, %y', 'frob i32 %2')
        .replace('call i32 @scale', 'call i32 @gone')
        .replaceAll('\n', '\r\n'),
    )
    expect(session.status().document).toMatchObject({ pipeline: [], problemCount: 2 })
    expect(session.problems(PAGE).rows).toMatchObject([{ line: 11, column: 8, function: 'main' }, { line: 12 }])
    expect(session.functions({ filter: '', ...PAGE }).rows.map((row) => row.hasProblems)).toEqual([false, true])
    const kinds = session.code(after(session, 'input')).tokens.filter((_, index) => index % TOKEN_SIZE === 2)
    expect([...kinds]).toEqual(expect.arrayContaining([TokenKind.Unreadable, TokenKind.Missing]))
    expect(await session.source({ step: 0, offset: 10, limit: 1 })).toMatchObject({
      code: { text: '  %3 = frob i32 %2' },
      totalLines: 14,
    })
    expect(() => session.run({ keep: 0, passes: ['dce'], overrideOptnone: false })).toThrow('not optimised')
    expect(await reportOn(session)).toContain('frob')
  })

  test('a module that does not verify is not optimised', async () => {
    const session = await sessionAfter(
      'define i32 @main() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n',
    )
    expect(session.status().document?.cannotOptimize).toContain('1 error')
    expect(session.timeline({ function: 'main' })).toHaveLength(1)
  })
})

describe('rewrites', () => {
  test('each shows its own change, and names values as they are numbered there', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const { step } = after(session, 'instcombine-mul')
    expect(session.rewrites({ function: 'main', step, ...PAGE }).rows).toMatchObject([
      { rule: 'commute', subject: { text: '%1' } },
      { rule: 'power-of-two', subject: { text: '%1' } },
    ])
    const diff = session.diff(after(session, 'instcombine-mul', 1))
    expect(diff.before.text).toContain('%1 = mul i32 %x, 8')
    expect(diff.after.text).toContain('%1 = shl i32 %x, 3')
    const rewrite = session.rewrite(after(session, 'instcombine-mul', 1))
    expect(rewrite?.summary).toContain('<<')
    expect(rewrite?.bindings.map(({ value }) => value)).toContainEqual({ id: 1, text: '%x' })
  })

  test('a value is followed through its replacement, both ways, and so is a breakpoint on it', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const [input, end] = [after(session, 'input'), after(session, 'inline')]
    const [mul, shl, slot] = [
      idOfLine(session, input, '%2'),
      idOfLine(session, end, '%1 = shl'),
      idOfLine(session, input, '%slot'),
    ]
    expect(session.follow({ at: end, id: mul })).toBe(shl)
    expect(session.follow({ at: input, id: shl })).toBe(mul)
    expect(session.follow({ at: end, id: slot })).toBe(slot)
    const breakpoints = [{ on: 'value', function: 'main', id: shl } as const]
    expect(session.findBreak({ from: input, breakpoints, direction: 'forward' })).toEqual(after(session, 'mem2reg', 0))
  })

  test('a use in another function has its id there', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const at = after(session, 'instcombine-mul')
    const { uses } = session.inspect({ at: { ...at, function: 'scale' }, target: '@scale' })!
    expect(uses).toMatchObject([{ function: 'main', user: { id: idOfLine(session, at, '%c') } }])
  })

  test('an inlined copy leads to its original', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const at = after(session, 'inline')
    const { copies } = session.rewrite({ ...at, rewrite: 0 })!
    const [{ copy, original }] = copies!.pairs
    expect(original).toBe(idOfLine(session, { function: 'scale', step: copies!.step, rewrite: null }, '%r = shl'))
    const [created] = await session.life({ at, id: copy })
    expect(created).toMatchObject({ step: copies!.step + 1, inlinedFrom: { function: 'scale', id: original } })
  })

  test('breakpoints stop at a pass, a rule and a value, in both directions', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const from = after(session, 'input')
    const rule = [{ on: 'rule', rule: 'power-of-two' } as const]
    const hit = after(session, 'instcombine-mul', 1)
    expect(session.findBreak({ from, breakpoints: rule, direction: 'forward' })).toEqual(hit)
    expect(session.findBreak({ from: hit, breakpoints: rule, direction: 'forward' })).toEqual(
      after(session, 'instcombine-mul', 0, 'scale'),
    )
    expect(session.findBreak({ from: after(session, 'inline'), breakpoints: rule, direction: 'backward' })).toEqual(hit)
    expect(session.findBreak({ from, breakpoints: [{ on: 'pass', pass: 'inline' }], direction: 'forward' })).toEqual(
      after(session, 'inline'),
    )
    const value = { on: 'value', function: 'main', id: idOfLine(session, from, '%2') } as const
    expect(session.findBreak({ from, breakpoints: [value], direction: 'forward' })).toEqual(
      after(session, 'mem2reg', 0),
    )
    expect(session.findBreak({ from, breakpoints: [{ on: 'rule', rule: 'boolean' }], direction: 'forward' })).toBeNull()
  })
})

describe('running again', () => {
  test('from any stage gives the same steps, with the same ids', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const end = after(session, 'inline')
    const wanted = session.code(end)
    for (const keep of [2, 1, 0, 3]) {
      const { generation } = session.status()
      session.run({ keep, passes: PASSES.slice(keep), overrideOptnone: false })
      await idle(session)
      expect(session.status().generation).toBeGreaterThan(generation)
      expect(session.code(end)).toEqual(wanted)
    }
  })

  test('an unknown pass changes nothing', async () => {
    const session = await sessionAfter(TWO, PASSES)
    expect(() => session.run({ keep: 0, passes: ['licm'], overrideOptnone: false })).toThrow('mem2reg')
    expect(session.status().document?.pipeline).toEqual(PASSES)
  })

  test('a cancelled run keeps its steps, and a later one finishes it', async () => {
    const session = await sessionOn(fileWith(many(1000)))
    while (session.timeline({ function: 'main0' }).length < 3) await setImmediate()
    session.cancel()
    const steps = session.timeline({ function: 'main0' })
    await setImmediate()
    expect(session.status().job).toBeNull()
    expect(session.timeline({ function: 'main0' })).toEqual(steps)
    expect(steps.length).toBeLessThan(DEFAULT_PIPELINE.length)
    session.run({ keep: DEFAULT_PIPELINE.length, passes: [], overrideOptnone: false })
    await idle(session)
    expect(session.timeline({ function: 'main999' }).map((row) => row.pass)).toEqual(['input', ...DEFAULT_PIPELINE])
    expect(last(session, 'main999')).toBe(last(await sessionAfter(TWO)).replace('@main', '@main999'))
  })

  test('optnone is respected until it is overridden', async () => {
    const session = await sessionAfter(TWO.replace('%y) {', '%y) noinline optnone {'), ['mem2reg'])
    expect(session.timeline({ function: 'main' })[1]).toMatchObject({
      changed: false,
      skipped: expect.stringContaining('optnone'),
    })
    session.run({ keep: 0, passes: ['mem2reg'], overrideOptnone: true })
    await idle(session)
    expect(last(session)).not.toContain('alloca')
  })
})

describe('a what-if', () => {
  test('becomes a step, and the later stages run again', async () => {
    const session = await sessionAfter(TWO, PASSES)
    const at = await session.replaceUses({ at: after(session, 'mem2reg'), target: 1, replacement: '5' })
    await idle(session)
    expect(session.status().document?.pipeline).toEqual(['mem2reg', 'replace', 'instcombine-mul', 'inline'])
    expect(session.code(at).text).toContain('mul i32 8, 5')
    expect(last(session)).toContain('add i32 40, %y')
  })

  test('of a global lists the metadata that merges', async () => {
    const session = await sessionAfter(
      '@a = global i8 0\n@b = global i8 0\ndefine ptr @main() {\n  ret ptr @a\n}\n!n = !{!0, !1}\n!0 = !{ptr @a}\n!1 = !{ptr @b}\n',
      [],
    )
    const at = await session.replaceUses({ at: after(session, 'input'), target: '@a', replacement: '@b' })
    expect(session.rewrites({ function: 'main', step: at.step, ...PAGE }).rows.map((row) => row.rule)).toEqual([
      'merge-nodes',
      'replace-all-uses',
    ])
    expect(session.code(at).text).toContain('ret ptr @b')
  })

  test.each([
    ['%nothing', 'no %nothing'],
    ['%c', 'dominate'],
    ['%x', 'Nothing would change'],
  ])('with %s is refused, and changes nothing', async (replacement, message) => {
    const session = await sessionAfter(TWO, PASSES)
    const status = session.status()
    await expect(session.replaceUses({ at: after(session, 'mem2reg'), target: 1, replacement })).rejects.toThrow(
      message,
    )
    expect(session.status()).toEqual(status)
  })
})

describe('saving', () => {
  test('waits for the job; the recording opens the same, and is not changed by running again', async () => {
    const session = await sessionOn(fileWith(TWO))
    const path = join(scratchFolder(), 'r.irdb')
    await session.saveAs(path)
    expect(readdirSync(dirname(path))).toEqual(['r.irdb'])
    const saved = readFileSync(path)

    const again = await sessionOn(path)
    expect(again.status()).toMatchObject({ job: null, document: { savedAs: path, pipeline: DEFAULT_PIPELINE } })
    const at = after(session, 'inline', 0)
    expect(again.diff(at)).toEqual(session.diff(at))
    expect(await again.source({ ...PAGE, step: 0 })).toEqual(await session.source({ ...PAGE, step: 0 }))
    again.run({ keep: 2, passes: ['instcombine-mul'], overrideOptnone: false })
    await idle(again)
    expect(last(again)).toMatch(/shl i32 %x, 3[^]*call/)
    expect(readFileSync(path).equals(saved)).toBe(true)

    await again.saveAs(path)
    expect((await sessionOn(path)).status().document?.pipeline).toHaveLength(3)
  })

  test('after a cancelled start still holds the input', async () => {
    const session = await sessionOn(fileWith(TWO))
    session.cancel()
    const path = join(scratchFolder(), 'r.irdb')
    await session.saveAs(path)
    expect(last(await sessionOn(path), 'scale')).toContain('mul i32 %v, 4')
  })

  test('leaves the input and other files alone', async () => {
    const [input, other] = [fileWith(TWO), fileWith('notes')]
    const session = await sessionOn(input)
    await expect(session.saveAs(input)).rejects.toThrow('is the input')
    await expect(session.saveAs(other)).rejects.toThrow('not a recording')
    await expect(session.exportReport(`${other}.md`, reportOptions())).rejects.toThrow('the report is HTML')
    expect([readFileSync(input, 'utf8'), readFileSync(other, 'utf8'), existsSync(`${other}.md`)]).toEqual([
      TWO,
      'notes',
      false,
    ])
  })
})

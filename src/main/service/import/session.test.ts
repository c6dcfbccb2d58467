import { join } from 'node:path'
import { expect, test } from 'vitest'
import { attempt, compile } from '../../../testing/llvm'
import { LOOPS_IN_C, passLog } from '../../../testing/logs'
import { reportOn } from '../../../testing/reports'
import { fileWith, idle, scratchFolder, sessionOn } from '../../../testing/session'
import { RowKind } from '../../../shared/model/code'

const SOURCE = `${LOOPS_IN_C} struct P { char tag; long x; }; long get(struct P *p) { return p->x; }`
const { log } = passLog(compile(SOURCE), ['-print-changed'])

async function opened(text: string) {
  const session = await sessionOn(fileWith(text, 'the.log'))
  await idle(session)
  expect(session.status().error).toBeNull()
  return session
}

test('every step of a log has its code, diff, inspector and graphs, and the log a report', async () => {
  const session = await opened(log)
  expect(session.status().document).toMatchObject({ pipeline: [], cannotOptimize: expect.stringContaining('real') })
  const rows = session.timeline({ function: 'sum' }).filter(({ changed }) => changed)
  expect(new Set(rows.map(({ form }) => form))).toEqual(new Set(['module', 'fragment', 'spliced']))
  for (const { step, size } of rows) {
    const at = { function: 'sum', step, rewrite: null }
    const { text, lineIds } = session.code(at)
    const lines = text.split('\n')
    expect(lines.filter((line) => /^ {2}[^ \]]/.test(line)).length).toBe(size)
    const line = lines.findLastIndex((each) => each.startsWith('  ret '))
    expect(session.inspect({ at, target: lineIds[line] }).text).toBe(lines[line].trim())
    expect(session.useDefGraph({ at, focus: null, expanded: [] }).nodes.length).toBeGreaterThan(1)
    expect((await session.diff(at)).after.text).toBe(text)
  }
  expect(await reportOn(session)).toContain('LoopRotatePass')
})

test('a fragment has its types, and does not look its numbers up', async () => {
  const session = await opened(log)
  const [input, fragment] = session
    .timeline({ function: 'get' })
    .filter(({ step, form }) => step === 0 || form === 'fragment')
  const at = (row) => ({ function: 'get', step: row.step, rewrite: null })
  const node = (row) => session.inspect({ at: at(row), target: /!tbaa (!\d+)/.exec(session.code(at(row)).text)[1] })
  expect(node(input).text).toMatch(/= !\{!\d+, !\d+, i64/)
  expect(node(fragment)?.text ?? '').not.toMatch(/i64/)
  expect(session.inspect({ at: at(fragment), target: '%struct.P' }).layout.size).toBe(16)
})

test('machine IR is text, with a diff and no graphs', async () => {
  const session = await opened(
    attempt('llc-22', ['-print-changed', '-o', '/dev/null'], compile('int f(int x) { return x * 9; }')).stderr,
  )
  const { step } = session.timeline({ function: 'f' }).findLast(({ changed }) => changed)
  const at = { function: 'f', step, rewrite: null }
  expect(session.code(at).text).toContain('# End machine code for function f.')
  expect((await session.diff(at)).rows.some((kind, index) => index % 3 === 2 && kind !== RowKind.Same)).toBe(true)
  expect(session.inspect({ at, target: 1 })).toBeNull()
  expect(() => session.useDefGraph({ at, focus: null, expanded: [] })).toThrow('only as text')
})

test('sizes and the report count LLVM IR, and instruction selection changes no size', async () => {
  const module = 'define i32 @f(i32 %x) {\n  %dead = add i32 %x, 1\n  %y = mul i32 %x, 9\n  ret i32 %y\n}'
  const flags = ['-O2', '-mllvm', '-print-changed', '-S', '-o', '/dev/null', '-x', 'ir', '-']
  const session = await opened(attempt('clang-22', flags, module).stderr)
  const changing = session.timeline({ function: 'f' }).filter(({ changed }) => changed)
  const selection = changing.find(({ form }) => form === 'machine')
  expect(selection.size).toBeGreaterThan(2)
  expect(selection.sizeChange).toBe(0)
  const { inputSize, size, passes } = await session.overview()
  expect([inputSize, size]).toEqual([3, 2])
  expect(passes.map(({ pass }) => pass)).not.toContain(selection.pass)

  const text = (await reportOn(session, { functions: ['f'] })).replace(/(<[^>]*>|\s)+/g, ' ')
  expect(text).toContain(`LLVM IR instructions 3 → 2 −1 Steps that changed something ${changing.length} `)
  expect(text).toContain(`Changing steps ${changing.find(({ sizeChange }) => sizeChange).pass} −1 1 `)
  expect(text).toContain(`@f ${changing.length} 3 2 −1 `)
  expect(text).toContain(`Changed; now ${selection.size} machine instructions`)
})

test('steps show while a log is read, and cancelling keeps them', async () => {
  const session = await sessionOn(fileWith(log.repeat(150), 'long.log'))
  expect(session.status().job).not.toBeNull()
  expect(session.timeline({ function: 'sum' }).length).toBeGreaterThan(3)
  session.cancel()
  const path = join(scratchFolder(), 'r.irdb')
  await session.saveAs(path)
  const again = await sessionOn(path)
  expect(again.status().document.notices).toEqual([expect.stringMatching(/^Only the first \d+ steps/)])
  expect(again.timeline({ function: 'sum' })).toEqual(session.timeline({ function: 'sum' }))
})

test('a log without dumps leaves the open file, and shows what the tool said', async () => {
  const session = await opened(log)
  await session.open(fileWith('opt: no such pass\n', 'bad.log'))
  expect(session.status()).toMatchObject({
    error: expect.stringContaining('opt: no such pass'),
    document: { name: 'the.log' },
  })
})

import Ajv from 'ajv'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { attempt, tool } from '../../../testing/llvm'
import { LOOPS_IN_C } from '../../../testing/logs'
import { reportOn, reportOptions } from '../../../testing/reports'
import { fileWith, idle, scratchFolder, sessionAfter, sessionOn } from '../../../testing/session'
import type { Report } from '../../report/model'
import { copyRecording } from '../saved'

const TOUR = readFileSync('resources/samples/tour.ll', 'utf8')
const FORMATS = ['html', 'markdown', 'json', 'pdf'] as const
const validate = new Ajv().compile(JSON.parse(readFileSync('docs/report.schema.json', 'utf8')))

/** Every model that a test looks at is held against the documented schema. */
async function modelOf(session, changes = {}): Promise<Report> {
  const report = JSON.parse(await reportOn(session, { ...changes, format: 'json' }))
  validate(report)
  expect(validate.errors).toBeNull()
  return report
}

const stepsOf = (report: Report) => report.functions.flatMap(({ history }) => history?.steps ?? [])
const at = (name, step) => ({ function: name, step, rewrite: null })
const scaling = (name: string, value = 'y') =>
  `define i32 @"${name}"(i32 %x) {\n  %"${value}" = mul i32 %x, 8\n  ret i32 %"${value}"\n}\n`
const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join('')

describe('contents', () => {
  test('a function has its timeline, diffs, rewrites, graphs, layouts and command', async () => {
    const session = await sessionAfter(TOUR)
    const report = await modelOf(session, { functions: ['weigh'] })
    const rows = session.timeline({ function: 'weigh' })
    expect(report.functions[0].history.timeline.map(({ step }) => step)).toEqual(rows.map(({ step }) => step))
    const [input, ...steps] = stepsOf(report)
    expect(input.lines.map(({ text }) => text).join('\n')).toBe(session.code(at('weigh', 0)).text)
    expect(steps.map(({ step, rewrites }) => [step, rewrites.length])).toEqual(
      rows.filter(({ changed }) => changed).map(({ step, rewriteCount }) => [step, rewriteCount]),
    )
    for (const { step, lines } of steps) {
      const [old, now] = [step - 1, step].map((each) => session.code(at('weigh', each)).text.split('\n'))
      for (const { kind, before, after, text } of lines) {
        if (kind !== 'comment') expect(text).toBe(after === null ? old[before - 1] : now[after - 1])
      }
    }
    const { graph } = steps.find(({ pass }) => pass === 'simplifycfg')
    expect(graph.blocks).toContainEqual({ name: '%for.inc', change: 'removed' })
    expect(graph.svg).toMatch(/^<svg .*fill="#ffffff".*%for\.inc/s)
    expect(report.layouts.map(({ type, size }) => [type, size])).toContainEqual(['%struct.Point', 4])
    expect(report.source.command).toMatch(/^irscope opt input.ll --passes merge-types,mem2reg,/)
    expect(report.passes.map(({ sizeChange }) => sizeChange)).toEqual(rows.slice(1).map(({ sizeChange }) => sizeChange))
    expect(report.leftOut).toEqual({})
  })

  test('steps and sections can be chosen', async () => {
    const session = await sessionAfter(TOUR)
    const shown = async (changes) => stepsOf(await modelOf(session, changes)).map(({ step, pass }) => `${step} ${pass}`)
    expect(await shown({ functions: ['weigh'], steps: '0, 3 - 12' })).toEqual([
      '0 input',
      '6 instsimplify',
      '10 simplifycfg',
    ])
    expect(await shown({ steps: '6' })).toEqual(['6 instsimplify'])
    expect(await shown({ steps: '0' })).toHaveLength(4)
    const [last] = stepsOf(await modelOf(session, { functions: ['weigh'], steps: 'last' }))
    expect(last.lines.map(({ text }) => text).join('\n')).toBe(session.code(at('weigh', 1e6)).text)
    await expect(shown({ steps: '9-3' })).rejects.toThrow('backwards')
    await expect(shown({ steps: '999' })).rejects.toThrow("no step '999'")

    await session.addNote({ at: at('weigh', 2), local: null, text: 'private' })
    for (const format of FORMATS) {
      expect(await reportOn(session, { format, sections: [] })).not.toMatch(/%total|private|--passes|%struct|for\.cond/)
    }
  })

  test('notes and verdicts reach every format, on their own functions', async () => {
    const session = await sessionAfter(scaling('f') + scaling('g'), ['dce', 'instcombine-mul'])
    const [ofF, ofG] = ['f', 'g'].map((name) => session.timeline({ function: name }).at(-1).step)
    await session.addNote({ at: at('f', 1), local: null, text: 'look here' })
    const [path, copy, judged] = ['a', 'b', 'c'].map((name) => join(scratchFolder(), `${name}.irdb`))
    await session.saveAs(path)
    const recording = copyRecording(path, copy)
    const difference = { kind: 'result', what: 'the result', source: '1', target: '2' }
    const counterexample = { function: 'f', args: 'i32 77', setting: [], seed: 0, hidesInternals: false, difference }
    const rest = { function: null, inputs: 1, bound: null, sourceUb: null }
    recording.verdicts.put({ ...rest, step: ofF, verdict: 'refuted', reason: 'results differ', counterexample })
    recording.verdicts.put({ ...rest, step: ofG, verdict: 'proved', reason: 'always alike', counterexample: null })
    recording.copyTo(judged)
    recording.close()

    const again = await sessionOn(judged)
    const report = await modelOf(again, { functions: ['f'] })
    expect(report.verdictCounts).toEqual({ refuted: 1, unknown: 0, tested: 0, proved: 0 })
    expect(stepsOf(report).map(({ pass, verdict }) => [pass, verdict])).toEqual([
      ['input', null],
      ['dce', null],
      ['instcombine-mul', 'refuted'],
    ])
    for (const format of FORMATS) {
      const text = await reportOn(again, { format })
      for (const words of ['look here', 'results differ', 'i32 77', 'always alike']) expect(text).toContain(words)
    }
    expect(await reportOn(again, { functions: ['g'] })).not.toMatch(/look here|results differ/)
  })

  test('markup in any name or note stays text', async () => {
    const name = '</script><img src=x>|```@ada'
    const text = `%"${name}" = type { i8 }
define void @"${name}"() {\n"${name}":\n  %"v${name}" = alloca %"${name}"\n  br label %b\nb:\n  ret void\n}`
    const session = await sessionAfter(text)
    await session.addNote({ at: at(name, 0), local: null, text: `a\n\n${name}` })
    const page = await reportOn(session)
    expect(page).toContain('&#60;img src=x')
    expect(page.match(/<img|<\/script>/g)).toEqual(['</script>'])
    const outsideCode = (await reportOn(session, { format: 'markdown' }))
      .replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, '')
      .replace(/<code>[^<]*<\/code>/g, '')
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
    expect(outsideCode).toContain('Type layouts')
    expect(outsideCode).not.toMatch(/img|@|`/)
  })
})

describe('real tools', () => {
  test('a recorded command has its remarks, and no home folder unless that is asked for', async () => {
    vi.stubEnv('XDG_CONFIG_HOME', scratchFolder())
    const folder = join(scratchFolder(), 'home', 'lovelace')
    mkdirSync(folder, { recursive: true })
    const source = join(folder, 'a.c')
    writeFileSync(
      source,
      `static int one(int x) { return x + 1; }\nint f(int x) { asm("# " __FILE__); return one(x); }`,
    )
    const session = await sessionAfter('')
    await session.recorded.record({ words: ['clang-22', '-O2', '-g', '-S', '-emit-llvm', source], folder }, ['f'])
    await idle(session)
    const outline = await modelOf(session)
    expect(outline.functions.at(-1)).toMatchObject({ name: 'one', size: null, changingSteps: null, history: null })
    expect(outline.notices.join()).toContain('dumps of 1 function have not been fetched')
    await session.fetchRemarks()
    await session.addNote({ at: at('f', 0), local: null, text: `see ${source}` })

    const report = await modelOf(session)
    expect(report.source).toMatchObject({
      kind: 'recorded',
      tool: expect.stringContaining('22'),
      folder: expect.stringMatching(/~$/),
    })
    expect(report.source.command).toMatch(/clang-22 -O2 -g -S -emit-llvm \S*~\/a.c$/)
    expect(stepsOf(report).flatMap(({ remarks }) => remarks.map(({ message }) => message))).toContainEqual(
      expect.stringContaining("'one' inlined into 'f'"),
    )
    for (const format of FORMATS) expect(await reportOn(session, { format })).not.toMatch(/home\/l|lovelace/)
    expect(await reportOn(session, { keepsHomePaths: true })).toContain(`# ${source}`)
  })

  test('the first dump of a function in a log is shown whole, without the home folder of its machine', async () => {
    const dump = 'define void @f() {\n  call void asm "/Users/ada/a.s", ""()\n  ret void\n}'
    const session = await sessionOn(fileWith(`*** IR Dump After SROAPass on f ***\n${dump}\n`, 'the.log'))
    await idle(session)
    const [{ isDiff, lines }] = stepsOf(await modelOf(session))
    expect([isDiff, lines.map(({ text }) => text).join('\n')]).toEqual([false, dump.replace('/Users/ada', '~')])
  })

  test('an imported log goes on into machine code', async () => {
    const flags = ['-O2', '-mllvm', '-print-changed', '-S', '-o', '/dev/null', '-x', 'c', '-']
    const session = await sessionOn(fileWith(attempt('clang-22', flags, LOOPS_IN_C).stderr, 'the.log'))
    await idle(session)
    const report = await modelOf(session, { functions: ['sum'] })
    expect(report.source).toMatchObject({ kind: 'imported', command: null })
    const machine = stepsOf(report).findLast(({ form }) => form === 'machine')
    expect(machine.lines.some(({ kind }) => kind !== 'same')).toBe(true)
    const file = Buffer.from(await session.functionFile({ function: 'sum', step: machine.step })).toString()
    expect(file).toContain('# End machine code for function sum.')
    const markdown = await reportOn(session, { format: 'markdown' })
    expect(markdown.length).toBeLessThanOrEqual(65_536)
    expect(markdown.length).toBeGreaterThan(40_000)
    expect(markdown).toContain('Left out for size')
  })
})

describe('size', () => {
  test('a large module is summed up, with the functions that have notes first', async () => {
    const session = await sessionAfter(
      times(1200, (index) => scaling(`f${index}`)),
      ['instcombine-mul'],
    )
    await session.addNote({ at: at('f1100', 0), local: null, text: 'mine' })
    const report = await modelOf(session)
    expect(report.totals).toEqual({ functions: 1200, inputSize: 2400, size: 2400, changingSteps: 1200 })
    expect(report.leftOut).toEqual({ functions: 200, histories: 975 })
    expect(report.functions[0].name).toBe('f1100')
  })

  test('text that grows sixfold when it is escaped stays within each limit', async () => {
    const long = "'".repeat(900)
    const body = times(450, (index) => `  %"${long}${index}" = add i32 %x, ${index}\n`)
    const text = times(5, (index) => `define void @f${index}(i32 %x) {\n${body}  ret void\n}\n`)
    const session = await sessionAfter(text, ['dce'])
    await session.addNote({ at: at('f0', 0), local: null, text: '@ '.repeat(1e6) })
    const page = await reportOn(session)
    expect(page).toContain('Left out for size')
    expect(Buffer.byteLength(page)).toBeLessThan(20e6)
    expect((await reportOn(session, { format: 'markdown' })).length).toBeLessThanOrEqual(65_536)
  })
})

describe('in a session', () => {
  test('the preview is what gets written, and a newer one stops it', async () => {
    const session = await sessionAfter(TOUR)
    const options = reportOptions({ format: 'markdown' })
    const [old, preview] = await Promise.all([session.previewReport(options), session.previewReport(options)])
    expect(old).toBeNull()
    const written = await reportOn(session, options)
    expect(preview).toMatchObject({ text: written, bytes: Buffer.byteLength(written), isCut: false })
  })

  test('an export that is cancelled writes nothing', async () => {
    const session = await sessionAfter(TOUR)
    const path = join(scratchFolder(), 'r.pdf')
    const cancelWhilePrinting = () => new Promise(() => session.cancel())
    await expect(session.exportReport(path, reportOptions({ format: 'pdf' }), cancelWhilePrinting)).rejects.toThrow(
      'Cancelled',
    )
    expect([existsSync(path), session.status().job]).toEqual([false, null])
  })

  test('a function saves as a module of its own', async () => {
    const session = await sessionAfter(TOUR)
    const text = Buffer.from(await session.functionFile({ function: 'weigh', step: 2 })).toString()
    tool('opt-22', ['-disable-output'], text)
    expect(text.match(/^define.*?(@\w+)/gm)).toEqual([expect.stringContaining('@weigh')])
    expect(text).toMatch(/phi i32.*call i32 @scale/s)
  })
})

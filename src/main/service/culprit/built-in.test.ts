import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { fileWith, scratchFolder } from '../../../testing/session'
import { Op } from '../../ir/opcodes'
import { replacePass } from '../../passes/replace'
import { findPasses } from '../../passes/table'
import { IrFile } from '../ir-file'
import { prepare } from '../run/batch'
import { parseModule } from '../../text/parser/module'
import { Recording } from '../../store/recording'
import { planStages, Recorder } from '../built-in/recorder'
import { History } from '../history/history'
import { moduleText } from '../history/module-text'
import { optimize } from '../optimize'
import { finish } from '../work'
import { findCulprit } from './culprit'

const instructions = (body) => body.blocks().flatMap((block) => body.instructions(block))

/** A pass that rewrites each instruction for which `choose` gives another value. */
const rewriting = (name, choose) => ({
  name,
  unit: 'function',
  summary: '',
  rules: { right: '', wrong: '' },
  run(edit) {
    for (const inst of instructions(edit.body)) {
      const [rule, value] = choose(edit.body, inst, edit.body.module.atoms.nameText(edit.body.name(inst))) ?? []
      if (!rule) continue
      edit.rewrite({ rule, subject: inst, reason: '' })
      edit.replaceAllUses(inst, value)
      edit.erase(inst)
    }
  },
})

/** Takes every `add` and `and` for its first operand, which is wrong for `and`. */
const unsound = rewriting('unsound', (body, inst) =>
  body.opcode(inst) === Op.Add
    ? ['right', body.operands(inst)[0]]
    : body.opcode(inst) === Op.And
      ? ['wrong', body.operands(inst)[0]]
      : null,
)
const replacing = (name, choose) =>
  rewriting(name, (body, inst, own) => (own === name ? ['right', choose(body, inst)] : null))
const dropping = (name) => replacing(name, (body, inst) => body.operands(inst)[0])

/** `%NAME0` to `%NAMEn`, each the one before plus zero. */
const chain = (name, from, count) =>
  Array.from({ length: count + 1 }, (_, at) => `  %${name}${at} = add i32 ${at ? `%${name}${at - 1}` : from}, 0`).join(
    '\n',
  )

async function timelineOf(text, passes) {
  const file = await IrFile.read(fileWith(text))
  const list = typeof passes === 'function' ? passes(file) : passes
  const recording = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
  onTestFinished(() => recording.close())
  const recorder = Recorder.start(recording.write, file)
  finish(recorder.recordInput(file, []))
  planStages(recording.write, 0, list, false)
  expect(finish(optimize(file.module, list, { overrideOptnone: false, recorder })).failures).toEqual([])
  return { history: new History(recording.read), recorded: null }
}

const task = (more = {}) => ({ signal: new AbortController().signal, scratch: '', onProgress: () => {}, ...more })
const search = async (text, passes, request = {}) =>
  findCulprit(await timelineOf(text, passes), { seconds: 600, ...request }, task())

const MASKING = `define i32 @f(i32 %x) {\n${chain('a', '%x', 20)}\n  %m = and i32 %a20, 255\n${chain('b', '%m', 10)}
  %r = mul i32 %b10, 3\n  ret i32 %r\n}\n`

test('it names the step, the input, the one rewrite and the moment at which the runs part', async () => {
  const timeline = await timelineOf(MASKING, [...findPasses(['dce']), unsound, ...findPasses(['instcombine-mul'])])
  const result = await findCulprit(timeline, { function: 'f', args: 'i32 257' }, task())
  expect(result).toMatchObject({
    verdict: 'found',
    step: 2,
    pass: 'unsound',
    unit: 'f',
    args: 'i32 257',
    rewrite: { function: 'f', index: 21, rule: 'wrong' },
    divergence: { what: '%r', before: { value: 'i32 3', steps: 34 }, after: { value: 'i32 771', steps: 1 } },
    hiddenBy: null,
  })
  const { module } = parseModule(finish(moduleText(timeline.history.read, 1)))
  const m = prepare(module, module.findGlobal('f'), result.args, {})
  m.run(result.divergence.before.steps)
  expect(m.site.routine.speller.instruction(m.site.inst)).toBe('ret i32 %r')
})

test('a fault among 128 steps takes a logarithmic number of runs', async () => {
  const place = 77
  const passes = Array.from({ length: 128 }, (_, at) => dropping(`a${at}`)).toSpliced(place, 0, dropping('m'))
  const text = `define i32 @f(i32 %x) {\n${chain('a', '%x', 127)}\n  %m = and i32 %a127, 255\n  ret i32 %m\n}`
  const result = await search(text, passes)
  expect(result).toMatchObject({ verdict: 'found', step: place + 1, function: 'f' })
  expect(result.runs).toBeLessThanOrEqual(8 + 4)
})

test('right passes are cleared', async () => {
  const result = await search(MASKING, findPasses(['default']), { function: 'f', args: 'i32 257' })
  expect(result).toMatchObject({ verdict: 'none', step: null, pass: null })
})

test('undefined behaviour in the source is told, and no pass is blamed', async () => {
  const text = 'define i32 @main() {\n  %m = and i32 256, 255\n  %r = udiv i32 1, %m\n  ret i32 %r\n}'
  expect(await search(text, [unsound])).toMatchObject({ verdict: 'source-ub', function: 'main', args: '', step: null })
})

test.each([{}, { function: 'f', args: 'i32 1' }])(
  'a fault that a later pass hides is found, with %o',
  async (request) => {
    const text =
      'define i32 @f(i32 %x) {\n  %p = or i32 %x, 0\n  %m = and i32 %p, 0\n  %q = mul i32 %m, 1\n  ret i32 %q\n}'
    const zeroing = replacing('q', (body, inst) => body.module.constants.zero(body.type(inst)))
    const result = await search(text, [unsound, dropping('p'), zeroing], request)
    expect(result).toMatchObject({ verdict: 'found', step: 1, hiddenBy: { step: 3, pass: 'q' } })
  },
)

test('the step that wrongly makes an undef is blamed, and not the one that rightly chooses its value', async () => {
  const text = 'define i32 @main() {\n  %u = or i32 0, 0\n  %z = freeze i32 %u\n  %r = xor i32 %z, 7\n  ret i32 %r\n}'
  const loosen = replacing('u', (body, inst) => body.module.constants.make('undef', body.type(inst), {}))
  const choose = replacing('z', (body, inst) => body.operands(body.users(inst)[0])[1])
  expect(await search(text, [loosen, choose])).toMatchObject({ verdict: 'found', step: 1, hiddenBy: null })
})

test('a right choice of undef before the fault is passed over', async () => {
  const text = `define i32 @main() {\n  %z = freeze i32 undef\n  %r = xor i32 %z, 7\n  call void @put(i32 %r)
  %m = and i32 256, 255\n  ret i32 %m\n}\ndeclare void @put(i32)`
  const choose = replacing('z', (body, inst) => body.operands(body.users(inst)[0])[1])
  expect(await search(text, [choose, unsound])).toMatchObject({ verdict: 'found', step: 2 })
})

const CALLING = `define internal i32 @g(i32 %x) {\n  %k = or i32 %x, 4\n  %m = and i32 %k, 6\n  ret i32 %m\n}
define i32 @main() {\n  %r = call i32 @g(i32 5)\n  ret i32 %r\n}`
const whatIf = (name) => (file) => {
  const g = file.definition('g')
  const value = instructions(g.body).find((inst) => file.module.atoms.nameText(g.body.name(inst)) === name)
  return replacePass(value, g.body.arguments()[0], g)
}

test('a pass on the module may change an internal function, and a later fault in that is still found', async () => {
  expect(await search(CALLING, (file) => [whatIf('k')(file)])).toMatchObject({ verdict: 'none' })
  const own = await search(CALLING, (file) => [whatIf('k')(file)], { function: 'g', args: 'i32 1' })
  expect(own.verdict).toBe('none')
  expect(own.notes[0]).toMatch(/@g is internal/)
  const later = await search(CALLING, (file) => [whatIf('k')(file), unsound], { function: 'g', args: 'i32 1' })
  expect(later).toMatchObject({ verdict: 'found', pass: 'unsound', function: 'g' })
})

test('a wrong what-if is found from main', async () => {
  expect(await search(CALLING, (file) => [whatIf('m')(file)])).toMatchObject({
    verdict: 'found',
    pass: 'replace',
    function: 'main',
    rewrite: { function: 'g', rule: 'replace-all-uses' },
    divergence: { what: 'the result', after: { function: 'g', value: 'i32 5' } },
  })
})

test('the runs may part in a late call, and by way of memory', async () => {
  const text = `@out = global i32 0
define internal void @g(i32 %x) {\n  %m = and i32 %x, 1023\n  store i32 %m, ptr @out\n  ret void\n}
define i32 @main() {\nentry:\n  br label %loop\nloop:\n  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  call void @g(i32 %i)\n  %n = sub i32 %i, -1\n  %more = icmp ult i32 %n, 1030\n  br i1 %more, label %loop, label %end
end:\n  %r = load i32, ptr @out\n  ret i32 %r\n}`
  const { divergence } = await search(text, [unsound])
  expect(divergence).toMatchObject({
    what: 'the stored value',
    before: { value: 'i32 0' },
    after: { value: 'i32 1024' },
  })
})

test('it tells its progress, and stops when it is cancelled', async () => {
  const stop = new AbortController()
  const onProgress = ({ label }) => label.startsWith('Trying') && stop.abort(new Error('enough'))
  const timeline = await timelineOf(MASKING, [dropping('a1'), unsound])
  await expect(findCulprit(timeline, {}, task({ signal: stop.signal, onProgress }))).rejects.toThrow('enough')
})

test.each([
  [{ function: 'nope' }, /no function named/],
  [{ function: 'f', args: 'i8 1' }, /bad arguments/],
  [{ test: ['true'] }, /needs a recording of a real compiler/],
])('%o is refused', async (request, message) => {
  await expect(search(MASKING, [unsound], request)).rejects.toThrow(message)
})

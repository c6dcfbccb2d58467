import { expect, test } from 'vitest'
import { parse, print, recountUses } from '../../testing/ir'
import { dominators } from '../analysis/dominators'
import { Editor } from '../ir/editor'
import { Op } from '../ir/opcodes'
import { runPasses } from './driver'
import { findPasses } from './table'

const text = `
define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  call void @note(metadata i32 %a)
  %b = mul i32 %a, %a
  ret i32 %b
}

; Function Attrs: noinline optnone
define i32 @g(i32 %x) noinline optnone {
  %a = add i32 %x, 0
  ret i32 %a
}

declare void @note(metadata)
`
const pass = (run) => ({ name: 'test', summary: '', rules: {}, unit: 'function', run })

test('a pass that throws leaves the function as it was, and the others go on', () => {
  const module = parse(text)
  const faulty = pass((edit) => {
    const [add, , mul] = edit.body.instructions()
    edit.replace(add, 1)
    if (mul) edit.erase(mul)
  })
  const steps = [...runPasses(module, [faulty], { overrideOptnone: true })]
  expect(steps.map(({ failure }) => failure)).toEqual(['internal error: erasing a value that still has uses', null])
  expect(print(module)).toBe(text.replace('  %a = add i32 %x, 0\n  ret i32 %a', '  ret i32 %x'))
})

test('an optnone function is left alone, and the step says so', () => {
  const steps = [...runPasses(parse(text), findPasses(['instsimplify']))]
  expect(steps.map(({ changedFunctions, skipped }) => [changedFunctions.length, skipped])).toEqual([
    [1, null],
    [0, 'the function is marked optnone'],
  ])
})

test('an analysis of the flow outlives every edit but one to the flow', () => {
  const seen = []
  const look = pass((edit, analyses) => seen.push(analyses.get(dominators, edit.body)))
  const editValue = pass((edit) => edit.replace(edit.body.instructions()[0], 1))
  const editFlow = pass((edit) =>
    edit.insert(edit.insertBlock(0), { opcode: Op.Unreachable, type: edit.module.types.void, operands: [] }),
  )
  expect([...runPasses(parse(text), [look, editValue, look, editFlow, look])]).toHaveLength(10)
  expect([seen[1] === seen[0], seen[2] === seen[1]]).toEqual([true, false])
})

test('an unknown pass lists the known ones', () => {
  expect(() => findPasses(['gvn'])).toThrow(/unknown pass 'gvn'.*mem2reg.*default/)
})

test('a use in metadata is no real use: it follows a replacement, and becomes poison when its value goes', () => {
  const module = parse(text)
  const edit = new Editor(module.findGlobal('f').body)
  const { body } = edit
  const [add, , mul] = body.instructions()
  edit.replaceAllUses(add, add)
  expect(edit.changed).toBe(false)
  edit.setOperand(mul, 0, 1)
  expect(body.hasOneUse(add)).toBe(true)
  const copy = edit.insert(add, body.describe(add), 'a')
  edit.replace(add, copy)
  expect(print(module)).toContain('%a1 = add i32 %x, 0\n  call void @note(metadata i32 %a1)\n  %b = mul i32 %x, %a1')
  edit.setOperand(mul, 1, 1)
  edit.erase(copy)
  expect(print(module)).toContain('@note(metadata i32 poison)')
  recountUses(body)
})

/** Struct layouts, GEPs and stack frames as plain data, for the pictures and the command line. */
import type { Frame, GepBreakdown, StructMap } from '../../../shared/model/inspection'
import { Analyses } from '../../analysis/analyses'
import { liveRanges } from '../../analysis/live-ranges'
import { stackFrame } from '../../analysis/stack-slots'
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import { constantOffset, gepOfInstruction, gepSteps, type GepStep } from '../../ir/gep'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { Speller } from '../../text/printer/spell'
import { typeText } from '../../text/printer/type'
import type { View } from '../view'

/** Null unless the type is a struct of a known, fixed size. */
export function structMap(module: Module, type: Type): StructMap | null {
  const layout = layoutOf(module)
  const struct = type.kind === 'struct' ? layout.of(type) : null
  if (!struct || struct.scalable) return null
  const fields = type.subtypes.map((field, index) => ({
    type: typeText(module, field),
    offset: struct.offsets[index],
    size: layout.of(field)?.[field.isAggregate ? 'size' : 'storeSize'] ?? 0,
  }))
  return { type: typeText(module, type), size: struct.size, align: struct.align, fields }
}

export function gepBreakdown(body: Body, inst: Value, speller: Speller): GepBreakdown {
  const { module } = body
  const gep = gepOfInstruction(body, inst)
  const steps = gepSteps(module, gep)
  const indices = steps.map((step) => {
    const map = step.containerType && structMap(module, step.containerType)
    return {
      operand: speller.value(step.operand),
      container: step.container,
      type: speller.type(step.type),
      term: termOf(step, speller),
      struct: map && { map, field: Number(step.index) },
    }
  })
  const isFixed = ({ offset, scalable }: GepStep): boolean => offset === 0n || (offset !== null && !scalable)
  const fixed = steps.filter(isFixed).reduce((sum, { offset }) => sum + (offset ?? 0n), 0n)
  const terms = steps.filter((step) => !isFixed(step)).map((step) => termOf(step, speller))
  if (fixed !== 0n || terms.length === 0) terms.push(String(fixed))
  if (steps.length < gep.indices.length) terms.push('unknown')
  const offset = constantOffset(module, gep)
  return {
    sum: [speller.value(gep.base), ...terms].join(' + ').replaceAll('+ -', '− '),
    constantOffset: offset === null ? null : Number(offset),
    indices,
  }
}

function termOf({ operand, offset, stride, scalable }: GepStep, speller: Speller): string {
  const scale = scalable && offset !== 0n ? '·vscale' : ''
  if (offset !== null) return `${offset}${scale}`
  if (stride === null) return 'unknown'
  return stride === 1 && !scalable ? speller.value(operand) : `${stride}${scale}·${speller.value(operand)}`
}

export function frames(view: View): { before: Frame; after: Frame } {
  return { after: frameOf(view), before: frameOf(view.before()) }
}

function frameOf(view: View): Frame {
  const { body, module } = view
  const analyses = new Analyses()
  const speller = new Speller(module, body)
  const { size, slots } = analyses.get(stackFrame, body)
  const { length, spans } = analyses.get(liveRanges, body)
  return {
    size,
    length,
    slots: [...slots.values()].map(({ alloca, count, offset, size, align }) => ({
      value: { id: view.idOf(alloca), text: speller.value(alloca) },
      type: `${count === 1 ? '' : `${count} × `}${speller.type(body.elementType(alloca))}`,
      offset,
      size,
      align,
      live: spans.get(alloca) ?? [],
    })),
  }
}

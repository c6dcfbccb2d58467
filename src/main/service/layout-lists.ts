/** Every struct of a module, and every GEP of a function. */
import type { GepBreakdown } from '../../shared/model/inspection'
import type { Body } from '../ir/body'
import type { Module } from '../ir/module'
import { Op } from '../ir/opcodes'
import { findStructs } from '../ir/type-finder'
import { Speller } from '../text/printer/spell'
import { typeText } from '../text/printer/type'
import { gepBreakdown, structMap } from './inspect/layouts'

/** Sizes and offsets are in bytes, and null where the struct has no fixed size. */
export interface StructRow {
  /** Without `%`; null for a struct that has none. */
  name: string | null
  type: string
  size: number | null
  align: number | null
  fields: { type: string; offset: number | null; size: number | null }[]
}

export function listStructs(module: Module, onlyNamed: boolean): StructRow[] {
  return findStructs(module, { onlyNamed }).map(({ type }) => ({
    name: type.name > 0 ? module.atoms.text(type.name) : null,
    ...(structMap(module, type) ?? {
      type: typeText(module, type),
      size: null,
      align: null,
      fields: type.subtypes.map((field) => ({ type: typeText(module, field), offset: null, size: null })),
    }),
  }))
}

export function listGeps(body: Body): (GepBreakdown & { value: string; text: string })[] {
  const speller = new Speller(body.module, body)
  return body
    .instructions()
    .filter((inst) => body.opcode(inst) === Op.GetElementPtr)
    .map((inst) => ({
      value: speller.value(inst),
      text: speller.instruction(inst),
      ...gepBreakdown(body, inst, speller),
    }))
}

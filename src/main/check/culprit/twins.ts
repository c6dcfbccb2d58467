/** The functions that a step changed, with their instructions matched. */
import { inheritIds } from '../../diff/inherit'
import { readVersion } from '../../diff/version'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import type { Value } from '../../ir/value'
import { printPart } from '../../text/printer/module'
import { Printer } from '../../text/printer/printer'
import { typeText } from '../../text/printer/type'
import type { Steps } from '../testing'

export interface Twins {
  before: Global
  after: Global
  /** For a block or an instruction after the step, the one that it was. */
  olds: Map<Value, Value>
  /** Whether every block has its twin, so that both runs should go the same way. */
  hasSameBlocks: boolean
}

function textOf(module: Module, global: Global): string {
  const p = new Printer(module)
  printPart(p, { kind: 'function', global })
  return p.takeText().trim()
}

const withoutNumbers = (text: string): string => text.replace(/(?<=[#!])\d+/g, '')

const localsOf = (body: Body): Value[] => body.blocks().flatMap((block) => [block, ...body.instructions(block)])

export function* changedFunctions(source: Module, target: Module): Steps<Twins[]> {
  const found: Twins[] = []
  for (const before of source.definitions()) {
    const after = target.findGlobal(source.nameOf(before))
    if (!after?.hasBody) continue
    yield
    const [oldText, newText] = [textOf(source, before), textOf(target, after)]
    if (withoutNumbers(oldText) === withoutNumbers(newText)) continue
    const old = readVersion(oldText)
    const { order } = inheritIds(old, readVersion(newText)).ids
    const oldLocals = localsOf(before.body)
    const olds = new Map<Value, Value>()
    localsOf(after.body).forEach((local, at) => {
      const twin = oldLocals[order[at] - old.ids.argumentCount - 1] as Value | undefined
      if (twin && typeText(source, before.body.type(twin)) === typeText(target, after.body.type(local)))
        olds.set(local, twin)
    })
    const blocks = after.body.blocks()
    const hasSameBlocks = blocks.length === before.body.blocks().length && blocks.every((block) => olds.has(block))
    found.push({ before, after, olds, hasSameBlocks })
  }
  return found
}

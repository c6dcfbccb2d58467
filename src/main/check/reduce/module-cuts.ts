/** Cuts of whole functions and variables, and of what a module says about them. */
import type { Body } from '../../ir/body'
import { keepAlive } from '../../ir/extract'
import { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { runPasses } from '../../passes/driver'
import { findPasses } from '../../passes/table'
import type { Cut, Draft } from './draft'
import { reshape } from './reshape'

/** `wanted`, or that with a number, whichever no global has. */
function freeName(module: Module, wanted: string): number {
  for (let count = 0; ; count++) {
    const name = module.atoms.intern(wanted + (count || ''))
    if (module.globals.every((global) => global.name !== name)) return name
  }
}

const others = ({ module, entry, suspect }: Draft): Global[] =>
  module.globals.filter((global) => global !== entry && module.nameOf(global) !== suspect)

/** Starts the witness in the suspect, or in a function that it calls, with the arguments of the first call. */
export const innerEntry: Cut = {
  name: 'the entry',
  isExclusive: true,
  edits(draft) {
    const { module, entry, observed, suspect } = draft
    if (!entry) return []
    const { body } = entry
    const called = body.instructions().flatMap((inst) => body.operands(inst).map((operand) => module.global(operand)))
    const inner = [...new Set([suspect === null ? null : module.findGlobal(suspect), ...called])].filter(
      (global): global is Global =>
        !!global?.hasBody && global !== entry && observed.ran(global.body, global.body.entry),
    )
    return inner.reverse().map((global) => () => {
      draft.entry = global
      keepAlive(global)
      draft.roots.clear()
      draft.given.clear()
      for (const argument of global.body.arguments()) draft.pass(argument, observed.constant(global.body, argument))
    })
  },
}

/** Only then can it take arguments, and what it leaves in memory counts. */
export const plainEntry: Cut = {
  name: 'the entry',
  edits: ({ module, entry }) =>
    entry && module.nameOf(entry) === 'main' ? [() => (entry.name = freeName(module, 'f'))] : [],
}

export const unusedGlobals: Cut = {
  name: 'globals',
  edits: (draft) => others(draft).map((global) => () => draft.roots.delete(global)),
}

/** Of those that the witness runs, or of all others. A call to a declaration may do anything, which costs more to judge. */
export const functionBodies = (thatRan: boolean): Cut => ({
  name: 'functions',
  edits: (draft) =>
    others(draft)
      .filter((global) => global.hasBody && draft.observed.ran(global.body, global.body.entry) === thatRan)
      .map((global) => () => draft.bodies.delete(global)),
})

export const initializers: Cut = {
  name: 'initializers',
  edits: ({ module: { globals, constants } }) =>
    globals
      .filter(({ kind, initializer }) => kind === 'variable' && initializer)
      .map((global) => () => (global.initializer = constants.zero(global.valueType))),
}

// prettier-ignore
const PROPERTIES = [
  'linkage', 'preemption', 'visibility', 'dllStorage', 'threadLocal', 'unnamedAddress', 'section', 'partition', 'comdat',
  'alignment', 'collector', 'prefix', 'prologue', 'personality',
] as const

export const properties: Cut = {
  name: 'linkage and target',
  edits({ module }) {
    const plain = new Global(0, 0, module.types.void, 0)
    const settings = (['triple', 'dataLayout', 'sourceFilename'] as const).filter((key) => module[key])
    return [
      ...settings.map((key) => () => (module[key] = 0)),
      ...(module.assembly.length > 0 ? [() => (module.assembly = [])] : []),
      ...module.globals.flatMap((global) =>
        PROPERTIES.filter((key) => global[key] !== plain[key]).map(
          (key) => () => Object.assign(global, { [key]: plain[key] }),
        ),
      ),
    ]
  },
}

/** A built-in pass, such as `inline`, that turns what cuts cannot take apart into what they can. */
export const builtIn = (pass: string): Cut => ({
  name: `with ${pass}`,
  edits: ({ module }) => [() => Array.from(runPasses(module, findPasses([pass])))],
})

/** The user's own names say nothing about the fault, and may be private. */
export const names: Cut = {
  name: 'names',
  edits({ module, entry }) {
    const defined = module.globals.filter((each) => !each.isDeclaration && !module.nameOf(each).startsWith('llvm.'))
    const renameGlobal = (global: Global) => (): void => {
      global.name = 0
      global.name = freeName(module, !global.hasBody ? 'g' : entry && global !== entry ? 'callee' : 'f')
    }
    return [
      ...module.types.definitions.map((type, at) => () => (type.name = module.atoms.intern(`T${at}`))),
      ...module
        .definitions()
        .flatMap(({ body, addressTaken }) =>
          addressTaken.length > 0 ? [] : () => reshape(body, body.arguments(), counting()),
        ),
      ...defined.reverse().map(renameGlobal),
    ]
  },
}

/** Names locals `a0`, `bb0` and `v0`, and so on. */
function counting(): (body: Body, local: Value) => string {
  const counts = { a: 0, bb: 0, v: 0 }
  return (body, local) => {
    const opcode = body.opcode(local)
    const kind = opcode === Op.Argument ? 'a' : opcode === Op.Block ? 'bb' : 'v'
    return body.type(local).kind === 'void' ? '' : kind + counts[kind]++
  }
}

import type { Global } from '../../ir/global'
import type { ModuleEditor } from '../../ir/module-editor'
import { NODE_RULES } from '../../ir/node-editor'
import { remapModule } from '../../ir/remap-module'
import { TypeMapper } from '../../ir/type-mapper'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import type { ModulePass } from '../pass'
import { findTwins } from './twins'

export const mergeTypes: ModulePass = {
  name: 'merge-types',
  summary: 'Folds structs of identical structure, whose names differ only by a numeric suffix, into one',
  unit: 'module',
  rules: {
    'merge-struct': '%S.12 → %S, where the two have the same fields',
    'rename-intrinsic': 'An intrinsic whose name spells a merged struct takes the name of the survivor',
    'remap-types': 'A function names the survivors in place of the merged structs',
    ...NODE_RULES,
  },
  run(edit) {
    const { module } = edit
    const survivors = new Map<Type, Type>()
    for (const [survivor, ...twins] of findTwins(module)) {
      for (const twin of twins) {
        const [from, to] = [twin, survivor].map((type) => module.atoms.text(type.name))
        edit.rewrite({ rule: 'merge-struct', subject: 0, reason: `%${from} has the same structure as %${to}` })
        survivors.set(twin, survivor)
      }
    }
    if (survivors.size === 0) return

    const types = new TypeMapper(module, survivors)
    const values = renameIntrinsics(edit, survivors, types)
    remapDefinitions(edit, survivors, types)
    remapModule(edit, { values, types, note: { rule: 'remap-types', subject: 0, reason: 'it names a merged struct' } })
  },
}

function remapDefinitions(edit: ModuleEditor, survivors: ReadonlyMap<Type, Type>, mapper: TypeMapper): void {
  const { types, attributes } = edit.module
  edit.assign(types, { definitions: types.definitions.filter((type) => !survivors.has(type)) })
  for (const [twin, survivor] of survivors) {
    types.alias(twin.name, survivor)
    edit.changed(() => types.alias(twin.name, twin))
  }
  for (const struct of types.definitions) {
    const subtypes = struct.subtypes.map((field) => mapper.type(field))
    if (subtypes.some((field, index) => field !== struct.subtypes[index])) edit.assign(struct, { subtypes })
  }
  for (const [number, group] of attributes.groups) {
    if (mapper.attributes(group) === group) continue
    attributes.groups.set(number, mapper.attributes(group))
    edit.changed(() => attributes.groups.set(number, group))
  }
}

/** An overloaded intrinsic's name spells a struct `%S` as `s_Ss`. Gives each old declaration's replacement. */
function renameIntrinsics(
  edit: ModuleEditor,
  survivors: ReadonlyMap<Type, Type>,
  types: TypeMapper,
): Map<Value, Value> {
  const { module } = edit
  const { atoms } = module
  const replacements = new Map<Value, Value>()
  const globals = new Set<Global>()
  for (const global of module.globals) {
    const name =
      global.kind === 'function' && types.type(global.valueType) !== global.valueType && module.nameOf(global)
    let newName = name
    if (newName && newName.startsWith('llvm.')) {
      for (const struct of structsIn(global.valueType)) {
        const survivor = survivors.get(struct) ?? struct
        newName = newName.split(`s_${atoms.text(struct.name)}s`).join(`s_${atoms.text(survivor.name)}s`)
      }
    }
    if (!newName || newName === name) {
      globals.add(global)
      continue
    }
    edit.rewrite({ rule: 'rename-intrinsic', subject: global.value, reason: `its name is now ${newName}` })
    const renamed = module.named(atoms.intern(newName), global.type, global.offset)
    if (renamed.kind === 'missing') {
      const { kind, type, valueType, signature, implicit } = global
      edit.assign(renamed, { kind, type, valueType, signature, implicit })
      globals.add(renamed)
    }
    edit.assign(global, { kind: 'missing' })
    replacements.set(global.value, renamed.value)
  }
  if (replacements.size > 0) edit.assign(module, { globals: [...globals] })
  return replacements
}

/** The named structs in the text of a type. */
function structsIn(type: Type): Type[] {
  return type.kind === 'struct' && type.name !== 0 ? [type] : type.subtypes.flatMap(structsIn)
}

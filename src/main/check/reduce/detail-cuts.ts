/** Cuts of what decorates the code: debug information, metadata, attributes and flags. */
import type { Attribute, AttributeSet, Signature } from '../../ir/attributes'
import type { Attachment, AttachmentList } from '../../ir/metadata'
import type { Module } from '../../ir/module'
import { Flag, FLAG_WORDS, Trait } from '../../ir/opcodes'
import type { Cut } from './draft'

const DEBUG_KINDS = ['dbg', 'DIAssignID', 'heapallocsite']

function without({ metadata }: Module, list: AttachmentList, goes: (each: Attachment) => boolean): AttachmentList {
  return metadata.listOf(metadata.attachments(list).filter((each) => !goes(each)))
}

export const debugInfo: Cut = {
  name: 'debug information',
  edits(draft) {
    const { module } = draft
    const { atoms, metadata } = module
    // A loop's node holds where it starts and ends.
    const isDebug = ({ kind, node }: Attachment): boolean =>
      DEBUG_KINDS.includes(atoms.text(kind)) ||
      metadata.operands(node).some((each) => metadata.kind(each) === 'DILocation')
    const described = module.globals.filter(({ attachments }) => metadata.attachment(attachments, module.dbg))
    return described.map((global) => () => {
      global.attachments = without(module, global.attachments, isDebug)
      if (!global.hasBody) return
      const { body } = global
      for (const inst of body.instructions()) {
        if (body.is(inst, Trait.DebugRecord)) draft.edit(body).erase(inst)
        else
          draft.edit(body).update(inst, { location: 0, attachments: without(module, body.attachments(inst), isDebug) })
      }
    })
  },
}

export const metadata: Cut = {
  name: 'metadata',
  edits(draft) {
    const { module } = draft
    const each = (read: () => AttachmentList, write: (list: AttachmentList) => void): (() => void)[] =>
      module.metadata.attachments(read()).map(
        ({ kind }) =>
          () =>
            write(without(module, read(), (other) => other.kind === kind)),
      )
    return [
      ...[...module.metadata.named.keys()].map((name) => () => module.metadata.named.delete(name)),
      ...module.globals.flatMap((global) =>
        each(
          () => global.attachments,
          (list) => (global.attachments = list),
        ),
      ),
      ...draft.forInstructions((body, inst) =>
        each(
          () => body.attachments(inst),
          (attachments) => draft.edit(body).update(inst, { attachments }),
        ),
      ),
    ]
  },
}

/** An attribute goes from all functions and calls at once, since many must agree, as `byval` must. */
export const attributes: Cut = {
  name: 'attributes',
  edits(draft) {
    const { module } = draft
    const table = module.attributes
    const calls = module
      .definitions()
      .flatMap(({ body }) => body.instructions().flatMap((inst) => (body.is(inst, Trait.Call) ? { body, inst } : [])))
    const signatures = [
      ...module.globals.flatMap(({ signature }) => signature ?? []),
      ...calls.map(({ body, inst }) => body.signature(inst)),
    ]
    const sets = signatures.flatMap((each) => [each.functionAttributes, each.returnAttributes, ...each.paramAttributes])
    const gone = new Set<Attribute>()
    const less = (set: AttributeSet): AttributeSet => table.setOf(table.expand(set).filter((each) => !gone.has(each)))
    const stripped = (signature: Signature): Signature => ({
      ...signature,
      functionAttributes: less(signature.functionAttributes),
      returnAttributes: less(signature.returnAttributes),
      paramAttributes: signature.paramAttributes.map(less),
    })
    const strip = (): void => {
      for (const global of module.globals) global.signature &&= stripped(global.signature)
      for (const { body, inst } of calls) draft.edit(body).update(inst, { detail: stripped(body.signature(inst)) })
    }
    return [...new Set([...new Set(sets)].flatMap((set) => table.expand(set)))].map((attribute) => () => {
      gone.add(attribute)
      draft.afterwards(module, strip)
    })
  },
}

export const flags: Cut = {
  name: 'flags',
  edits: (draft) =>
    draft.forInstructions((body, inst) =>
      [...FLAG_WORDS.values()]
        .filter((flag) => flag !== Flag.Atomic && flag !== Flag.Fast && body.has(inst, flag))
        .map((flag) => () => draft.edit(body).update(inst, { flags: body.flags(inst) & ~flag })),
    ),
}

import { derivedName, type Editor } from '../../ir/editor'
import { OPCODES, type Flags, type Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'

/** Makes the instructions of one rewrite. Each is named after the subject, such as `r.freeze`. */
export class Builder {
  readonly made: Value[] = []

  constructor(
    readonly edit: Editor,
    private readonly subject: Value,
  ) {}

  /** An instruction of the subject's type, just before the subject unless `place` says otherwise. */
  make(opcode: Op, operands: readonly Value[], flags: Flags = 0, place: Value = this.subject): Value {
    const { edit, subject } = this
    // A part of a part is named like its sibling, or names would grow as a multiply moves along a chain.
    const name = derivedName(edit.body, subject, '.').replace(/\.mul\d*\.$/, '.')
    const inst = edit.insert(
      place,
      { opcode, type: edit.body.type(subject), operands, flags },
      name && name + OPCODES[opcode].name,
    )
    this.made.push(inst)
    return inst
  }
}

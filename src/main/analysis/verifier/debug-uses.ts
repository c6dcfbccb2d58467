/** Where code refers to debug info: `!dbg` and debug records. LLVM drops what is broken here, so these are warnings. */
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { LOCATION_FIELDS, type NodeKind } from '../../ir/node-kinds'
import { Op, OPCODES, Trait } from '../../ir/opcodes'
import { isConstant, isNode, type Value } from '../../ir/value'
import type { Checker } from './checker'
import { checkConstant } from './constants'
import { checkNode } from './debug-nodes'
import { isAbsent, isUnread } from './nodes'

const SCOPE = LOCATION_FIELDS.indexOf('scope')
const INLINED_AT = LOCATION_FIELDS.indexOf('inlinedAt')

/** The kinds of a record's operands; null is a value. */
const VARIABLE_RECORD: (NodeKind | null)[] = [null, 'DILocalVariable', 'DIExpression']
const RECORD_OPERANDS: Partial<Record<Op, (NodeKind | null)[]>> = {
  [Op.DbgAssign]: [...VARIABLE_RECORD, 'DIAssignID', null, 'DIExpression'],
  [Op.DbgLabel]: ['DILabel'],
}

/** Follows a walk over one body. */
export class DebugUses {
  private readonly subprogram: Value
  private lastLocation: Value = 0
  private lastScope: Value = 0
  /** One warning about a function's locations is enough: LLVM drops them all. */
  private warned = false

  constructor(
    private readonly check: Checker,
    private readonly body: Body,
  ) {
    this.subprogram = subprogramOf(check, body.global)
  }

  checkLocation(inst: Value): void {
    const { body, check } = this
    const { metadata } = body.module
    const location = body.location(inst)
    if (location === 0) return this.subprogram && body.is(inst, Trait.Call) ? this.checkInlinable(inst) : undefined
    if (location === this.lastLocation || this.warned) return
    this.lastLocation = location
    if (metadata.kind(location) !== 'DILocation') {
      if (!isUnread(check, location)) check.warning`!dbg must be a DILocation, not ${check.name(location)}`
      return
    }
    const inlinedAt = metadata.operand(location, INLINED_AT)
    const scope = isAbsent(inlinedAt) ? metadata.operand(location, SCOPE) : location
    if (scope === this.lastScope || !this.subprogram) return
    this.lastScope = scope
    const owner = ownerOf(check, scope)
    if (!owner || owner === this.subprogram) return
    this.warned = true
    check.warning`this location is in ${check.name(owner)}, and ${body.global} is ${check.name(this.subprogram)}`
  }

  checkRecord(record: Value): void {
    const { body, check } = this
    const { metadata } = body.module
    const opcode = body.opcode(record)
    const { name } = OPCODES[opcode]
    const kinds = RECORD_OPERANDS[opcode] ?? VARIABLE_RECORD
    const { offset } = check
    this.checkForm(record)
    for (let position = 0; position < kinds.length; position++) {
      const operand = body.operand(record, position)
      const kind = kinds[position]
      if (kind === null) this.checkValue(name, operand)
      else if (metadata.kind(operand) === kind) checkNode(check, operand)
      else if (!isUnread(check, operand)) {
        check.warning`operand ${position + 1} of ${name} must be a ${kind}, not ${check.name(operand)}`
      }
      check.offset = offset
    }
    const location = body.location(record)
    if (!location) return check.warning`${name} needs a location`
    this.checkLocation(record)
    if (metadata.kind(location) !== 'DILocation') return
    const subject = body.operand(record, opcode === Op.DbgLabel ? 0 : 1)
    const [own, here] = [metadata.field(subject, 'scope'), metadata.operand(location, SCOPE)]
    if (own === here) return
    const [owner, place] = [ownerOf(check, own), ownerOf(check, here)]
    if (owner && place && owner !== place) {
      check.warning`${check.name(subject)} belongs to ${check.name(owner)}, and this location to ${check.name(place)}`
    }
  }

  private checkForm(record: Value): void {
    const isRecord = this.body.isWrittenAsRecord(record)
    if (!this.body.offset(record) || (this.check.writesRecords ??= isRecord) === isRecord) return
    this.check.error`a module cannot mix #dbg records with calls of llvm.dbg intrinsics`
  }

  private checkValue(name: string, operand: Value): void {
    const { body, check } = this
    if (isConstant(operand)) checkConstant(check, operand)
    else if (body.isMetadataWrapper(operand) || isUnread(check, operand)) return
    else if (!isNode(operand) || body.module.metadata.operandCount(operand) > 0) {
      check.warning`${name} needs a value or an empty node, not ${check.name(operand)}`
    }
  }

  private checkInlinable(call: Value): void {
    const { body, check } = this
    const callee = body.module.global(body.callee(call))
    if (callee?.hasBody && subprogramOf(check, callee) && !callee.hasInterposableLinkage) {
      check.warning`this call needs !dbg, since ${body.global} and ${callee} both have debug info`
    }
  }
}

function subprogramOf({ module }: Checker, global: Global): Value {
  const node = module.metadata.attachment(global.attachments, module.dbg)
  return module.metadata.kind(node) === 'DISubprogram' ? node : 0
}

const knownOwners = (): Map<Value, Value> => new Map()

/** The subprogram at the end of a chain of inlined locations and lexical blocks; 0 if the chain is broken. */
function ownerOf(check: Checker, start: Value): Value {
  const { metadata } = check.module
  const owners = check.fact(knownOwners, null)
  const chain: Value[] = []
  let node = start
  for (let kind; !owners.has(node) && (kind = metadata.kind(node)) !== 'DISubprogram';) {
    owners.set(node, 0)
    if (kind !== 'DILocation' && kind !== 'DILexicalBlock' && kind !== 'DILexicalBlockFile') break
    chain.push(node)
    const inlinedAt = kind === 'DILocation' ? metadata.operand(node, INLINED_AT) : 0
    node = isAbsent(inlinedAt) ? metadata.field(node, 'scope') : inlinedAt
  }
  const owner = owners.get(node) ?? node
  for (const each of chain) owners.set(each, owner)
  return owner
}

const describedFunctions = (): Map<Value, Global> => new Map()

/** The `!dbg` attachments of a global. */
export function checkDebugAttachments(check: Checker, global: Global, nodes: readonly Value[]): void {
  const { metadata } = check.module
  const kind = global.kind === 'function' ? 'DISubprogram' : 'DIGlobalVariableExpression'
  if (global.kind === 'function' && nodes.length > 1) check.warning`a function can have only one !dbg`
  for (const node of nodes) {
    if (metadata.kind(node) !== kind) check.warning`the !dbg of ${global} must be a ${kind}, not ${check.name(node)}`
    else if (global.kind === 'function' && metadata.isDistinct(node) !== global.hasBody) {
      check.warning`the !dbg of ${global} must be distinct if it has a body, and only then`
    } else if (global.hasBody) {
      const described = check.fact(describedFunctions, null)
      const other = described.get(node) ?? global
      if (other !== global) check.warning`${check.name(node)} already describes ${other}`
      described.set(node, global)
    }
  }
}

/** What the fields of debug info nodes can refer to. */
import { NODE_KINDS, type FieldInfo, type NodeKind } from '../../ir/node-kinds'
import { words } from './checker'
import { hasKeywords } from './debug-keywords'

const TYPES = 'DIBasicType DIDerivedType DICompositeType DISubroutineType DIStringType DISubrangeType DIFixedPointType'
const LOCAL_SCOPES = 'DISubprogram DILexicalBlock DILexicalBlockFile'
const SCOPES = `${TYPES} ${LOCAL_SCOPES} DIFile DICompileUnit DINamespace DIModule DICommonBlock`
const BOUNDS = 'DILocalVariable DIGlobalVariable DIExpression DIDerivedType'

/** Families of kinds, with how a message names each. Any other word in `FIELDS` is a kind. */
const FAMILIES: Record<string, [string, string] | undefined> = {
  type: ['a type', TYPES],
  scope: ['a scope', SCOPES],
  local: ['a DISubprogram or a lexical block', LOCAL_SCOPES],
  bound: ['a number, a variable or a DIExpression', BOUNDS],
  parameter: ['a template parameter', 'DITemplateTypeParameter DITemplateValueParameter'],
  macro: ['a macro', 'DIMacro DIMacroFile'],
  retainedType: ['a type or a DISubprogram', `${TYPES} DISubprogram`],
  retainedNode: ['a local variable, label, import or type', `${TYPES} DILocalVariable DILabel DIImportedEntity`],
  entity: [
    'a debug info node',
    `${SCOPES} DIGlobalVariable DILocalVariable DIImportedEntity DIObjCProperty GenericDINode`,
  ],
}

/** `field:family`; `[family]` is a list of them, and `!` marks a field that cannot be left out or be null. */
const FIELDS: Partial<Record<NodeKind, string>> = {
  DICommonBlock: 'scope:scope declaration:DIGlobalVariable',
  DICompileUnit: `!file:DIFile enums:[DICompositeType] retainedTypes:[retainedType] globals:[DIGlobalVariableExpression]
    imports:[DIImportedEntity] macros:[macro]`,
  DICompositeType: 'scope:scope file:DIFile baseType:type elements:Tuple vtableHolder:type templateParams:[parameter]',
  DIDerivedType: 'scope:scope file:DIFile baseType:type',
  DIGenericSubrange: 'count:bound !lowerBound:bound upperBound:bound !stride:bound',
  DIGlobalVariable: 'scope:scope file:DIFile type:type declaration:DIDerivedType templateParams:[parameter]',
  DIGlobalVariableExpression: '!var:DIGlobalVariable expr:DIExpression',
  DIImportedEntity: 'scope:scope entity:entity',
  DILabel: '!scope:local file:DIFile',
  DILexicalBlock: '!scope:local file:DIFile',
  DILexicalBlockFile: '!scope:local file:DIFile',
  DILocalVariable: '!scope:local file:DIFile type:type',
  DILocation: '!scope:local inlinedAt:DILocation',
  DIMacroFile: 'file:DIFile nodes:[macro]',
  DINamespace: 'scope:scope',
  DIObjCProperty: 'file:DIFile type:type',
  DISubprogram: `scope:scope file:DIFile type:DISubroutineType containingType:type unit:DICompileUnit
    templateParams:[parameter] declaration:DISubprogram retainedNodes:[retainedNode] thrownTypes:[type]`,
  DISubrange: 'count:bound lowerBound:bound upperBound:bound stride:bound',
  DISubrangeType: 'baseType:type lowerBound:bound upperBound:bound stride:bound bias:bound',
  DISubroutineType: 'types:[type]',
  DITemplateTypeParameter: 'type:type',
  DITemplateValueParameter: 'type:type',
}

/** The tags that each kind can have, without `DW_TAG_`. */
export const TAGS: Partial<Record<NodeKind, string[]>> = {
  DIBasicType: words('base_type unspecified_type string_type'),
  DIStringType: ['string_type'],
  DIFixedPointType: ['base_type'],
  DIDerivedType: words(`typedef pointer_type ptr_to_member_type reference_type rvalue_reference_type const_type
    immutable_type volatile_type restrict_type atomic_type LLVM_ptrauth_type member variable inheritance friend set_type
    template_alias`),
  DICompositeType: words(
    'array_type structure_type union_type enumeration_type class_type variant_part variant namelist',
  ),
  DIImportedEntity: words('imported_module imported_declaration'),
  DITemplateValueParameter: words('template_value_parameter GNU_template_template_param GNU_template_parameter_pack'),
}

/** The fields that only some tags can have. */
export const TAGGED_FIELDS: Partial<Record<NodeKind, Record<string, string[]>>> = {
  DICompositeType: {
    dataLocation: ['array_type'],
    associated: ['array_type'],
    allocated: ['array_type'],
    rank: ['array_type'],
    discriminator: ['variant_part'],
  },
  DIDerivedType: { dwarfAddressSpace: words('pointer_type reference_type rvalue_reference_type') },
}

export interface Reference {
  name: string
  position: number
  required: boolean
  isList: boolean
  /** It can be a plain number too. */
  isBound: boolean
  description: string
  kinds: ReadonlySet<string | null>
}

export interface Schema {
  references: readonly Reference[]
  /** The fields that hold keywords, each with their prefix. */
  keywords: readonly { position: number; prefix: string }[]
}

function reference(entry: string, fields: readonly FieldInfo[]): Reference {
  const [name, family] = entry.replace(/[![\]]/g, '').split(':')
  const [description, kinds] = FAMILIES[family] ?? [family === 'Tuple' ? 'a list' : `a ${family}`, family]
  return {
    name,
    position: fields.findIndex((field) => field.name === name),
    required: entry.startsWith('!'),
    isList: entry.endsWith(']'),
    isBound: family === 'bound',
    description,
    kinds: new Set([...words(kinds), 'Missing', 'Unreadable']),
  }
}

export const SCHEMAS: ReadonlyMap<string | null, Schema> = new Map(
  NODE_KINDS.map(({ name, fields }) => [
    name,
    {
      references: (FIELDS[name as NodeKind]?.split(/\s+/) ?? []).map((entry) => reference(entry, fields)),
      keywords: fields.flatMap(({ type }, position) => (hasKeywords(type) ? { position, prefix: type } : [])),
    },
  ]),
)

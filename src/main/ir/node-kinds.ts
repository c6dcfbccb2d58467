/** The specialised metadata nodes of LLVM 14 to 22, with their fields in the order that LLVM prints them. */

export interface FieldInfo {
  name: string
  /**
   * - `node`, `string`, `bool`, `signed`: just that; `u8`, `u16`, `u32`, `u64`: an unsigned number of that width
   * - `bound`: a signed number or a node; `size`: an unsigned number or a node; `list`: `{…}`
   * - anything else is the prefix of its keywords, such as `DW_TAG_`; a number may stand in for one, and `|` joins flags
   */
  type: string
  required: boolean
  /** The width of the unsigned numbers that it takes, or 0. */
  bits: number
  takesNode: boolean
}

export interface NodeKindInfo {
  name: string
  /** Empty for the kinds whose operands are a plain list. */
  fields: readonly FieldInfo[]
}

/** Each field is `name` for a node, or `name:type`; `!` marks it as required. */
const SCHEMAS = {
  Tuple: '',
  DIExpression: '',
  /** Its one operand is its line as written. */
  Unreadable: '',
  /** Used and never defined. */
  Missing: '',
  DIAssignID: '',
  DIBasicType: `tag:DW_TAG_ name:string size:size align:u32 dataSize:u32 encoding:DW_ATE_ num_extra_inhabitants:u32
    flags:DIFlag`,
  DICommonBlock: '!scope declaration name:string file line:u32',
  DICompileUnit: `language:DW_LANG_ sourceLanguageName:DW_LNAME_ sourceLanguageVersion:u32 !file producer:string
    isOptimized:bool flags:string runtimeVersion:u32 splitDebugFilename:string emissionKind:emission enums retainedTypes
    globals imports macros dwoId:u64 splitDebugInlining:bool debugInfoForProfiling:bool nameTableKind:nameTable
    rangesBaseAddress:bool sysroot:string sdk:string`,
  DICompositeType: `!tag:DW_TAG_ name:string scope file line:u32 baseType size:size align:u32 offset:size
    num_extra_inhabitants:u32 flags:DIFlag elements runtimeLang:DW_LANG_ vtableHolder templateParams identifier:string
    discriminator dataLocation associated allocated rank:bound annotations specification enumKind:DW_APPLE_ENUM_KIND_
    bitStride`,
  DIDerivedType: `!tag:DW_TAG_ name:string scope file line:u32 !baseType size:size align:u32 offset:size flags:DIFlag
    extraData dwarfAddressSpace:u32 annotations ptrAuthKey:u8 ptrAuthIsAddressDiscriminated:bool
    ptrAuthExtraDiscriminator:u16 ptrAuthIsaPointer:bool ptrAuthAuthenticatesNullValues:bool`,
  DIEnumerator: '!name:string !value:signed isUnsigned:bool',
  DIFile: '!filename:string !directory:string checksumkind:CSK_ checksum:string source:string',
  DIFixedPointType: `tag:DW_TAG_ name:string size:size align:u32 encoding:DW_ATE_ flags:DIFlag kind:fixedPoint
    factor:signed numerator:signed denominator:signed`,
  DIGenericSubrange: 'count:bound lowerBound:bound upperBound:bound stride:bound',
  DIGlobalVariable: `name:string linkageName:string scope file line:u32 type isLocal:bool isDefinition:bool declaration
    templateParams align:u32 annotations`,
  DIGlobalVariableExpression: '!var !expr',
  DIImportedEntity: '!tag:DW_TAG_ name:string !scope entity file line:u32 elements',
  DILabel: '!scope !name:string !file !line:u32 column:u16 isArtificial:bool coroSuspendIdx:u32',
  DILexicalBlock: '!scope file line:u32 column:u16',
  DILexicalBlockFile: '!scope file !discriminator:u32',
  DILocalVariable: 'name:string arg:u16 !scope file line:u32 type flags:DIFlag align:u32 annotations',
  DILocation: 'line:u32 column:u16 !scope inlinedAt isImplicitCode:bool atomGroup:u64 atomRank:u8',
  DIMacro: '!type:DW_MACINFO_ line:u32 !name:string value:string',
  DIMacroFile: 'type:DW_MACINFO_ line:u32 !file nodes',
  DIModule: '!scope !name:string configMacros:string includePath:string apinotes:string file line:u32 isDecl:bool',
  DINamespace: 'name:string !scope exportSymbols:bool',
  DIObjCProperty: 'name:string file line:u32 setter:string getter:string attributes:u32 type',
  DIStringType: `tag:DW_TAG_ name:string stringLength stringLengthExpression stringLocationExpression size:size align:u32
    encoding:DW_ATE_`,
  DISubprogram: `name:string linkageName:string scope file line:u32 type isLocal:bool isDefinition:bool scopeLine:u32
    containingType virtuality:DW_VIRTUALITY_ virtualIndex:u32 thisAdjustment:signed flags:DIFlag spFlags:DISPFlag
    isOptimized:bool unit templateParams declaration retainedNodes thrownTypes annotations targetFuncName:string
    keyInstructions:bool`,
  DISubrange: 'count:bound lowerBound:bound upperBound:bound stride:bound',
  DISubrangeType: `name:string scope file line:u32 size:size align:u32 flags:DIFlag baseType lowerBound:bound
    upperBound:bound stride:bound bias:bound`,
  DISubroutineType: 'flags:DIFlag cc:DW_CC_ !types',
  DITemplateTypeParameter: 'name:string !type defaulted:bool',
  DITemplateValueParameter: 'tag:DW_TAG_ name:string type defaulted:bool !value',
  GenericDINode: '!tag:DW_TAG_ header:string operands:list',
}

export type NodeKind = keyof typeof SCHEMAS

/** The keyword fields whose words share no prefix. */
export const FIELD_WORDS: Readonly<Record<string, readonly string[] | undefined>> = {
  emission: ['NoDebug', 'FullDebug', 'LineTablesOnly', 'DebugDirectivesOnly'],
  nameTable: ['Default', 'GNU', 'None', 'Apple'],
  fixedPoint: ['Binary', 'Decimal', 'Rational'],
}

/** Any other keyword field takes 16 bits. */
// prettier-ignore
const NUMBER_BITS: Readonly<Record<string, number | undefined>> = {
  node: 0, string: 0, bool: 0, list: 0, signed: 63, bound: 63, size: 64, DIFlag: 32, DISPFlag: 32, DW_ATE_: 8, DW_CC_: 8,
  DW_MACINFO_: 8, DW_VIRTUALITY_: 2, DW_APPLE_ENUM_KIND_: 8, emission: 2, nameTable: 2, fixedPoint: 2,
}

function fieldInfo(schema: string): FieldInfo {
  const [name, type = 'node'] = schema.replace('!', '').split(':')
  const bits = /^u\d/.test(type) ? Number(type.slice(1)) : (NUMBER_BITS[type] ?? 16)
  return { name, type, required: schema.startsWith('!'), bits, takesNode: ['node', 'bound', 'size'].includes(type) }
}

export const NODE_KIND_NAMES = Object.keys(SCHEMAS) as NodeKind[]

/** In the order of `NODE_KIND_NAMES`. */
export const NODE_KINDS: readonly NodeKindInfo[] = Object.entries(SCHEMAS).map(([name, schema]) => ({
  name,
  fields: schema ? schema.split(/\s+/).map(fieldInfo) : [],
}))

/** In the order of a `DILocation`'s operands. */
export const LOCATION_FIELDS = NODE_KINDS[NODE_KIND_NAMES.indexOf('DILocation')].fields.map((field) => field.name)

/** The attributes of a function or a call as a whole. */
import { counted } from '../../../shared/display/format'
import { AttributePlace, type Attribute, type AttributeSet, type Signature } from '../../ir/attributes'
import { checkExclusive, checkPlace } from './attributes'
import { byWord, words, type Checker } from './checker'

const EXCLUSIVE = [
  'noinline alwaysinline',
  'optnone optsize',
  'optnone minsize',
  'optdebug optnone',
  'optdebug optsize',
  'optdebug minsize',
  'sanitize_realtime sanitize_realtime_blocking',
].map(words)

const MOST_ARGUMENTS = byWord({ uwtable: 1, 'allocsize vscale_range': 2 })

const SME_STATES = ['new', 'in', 'out', 'inout', 'preserves']
const EXCLUSIVE_SINCE_19 = [
  ['"aarch64_pstate_sm_enabled"', '"aarch64_pstate_sm_compatible"'],
  ...['za', 'zt0'].map((register) => SME_STATES.map((state) => `"aarch64_${state}_${register}"`)),
]

const DENORMAL = '(ieee|preserve-sign|positive-zero|dynamic)?'

/** String attributes: what the value must match, that in words, and the version that began to check. */
const STRING_VALUES = byWord<[RegExp, string, number]>({
  'frame-pointer': [/^(all|none|reserved|non-leaf(-no-reserve)?)$/, 'all, non-leaf, reserved or none', 14],
  'patchable-function-prefix patchable-function-entry warn-stack-size': [/^0*\d{1,10}$/, 'an unsigned number', 14],
  [`no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math less-precise-fpmad no-inline-line-tables no-jump-tables
    profile-sample-accurate use-sample-profile`]: [/^(true|false|)$/, 'true or false', 14],
  'sign-return-address': [/^(none|all|non-leaf)$/, 'none, all or non-leaf', 19],
  'sign-return-address-key': [/^[ab]_key$/, 'a_key or b_key', 19],
  'branch-target-enforcement branch-protection-pauth-lr guarded-control-stack': [/^(true|false|)$/, 'empty', 19],
  'denormal-fp-math denormal-fp-math-f32': [new RegExp(`^${DENORMAL}(,${DENORMAL})?$`), 'a denormal mode', 20],
  'alloc-variant-zeroed patchable-function-entry-section': [/./, 'a name', 21],
})

export function checkFunctionAttributes(check: Checker, signature: Signature): void {
  if (signature.functionAttributes.list.length === 0) return
  check.once(checkSet, signature.functionAttributes)
  const attributes = check.attributes(signature.functionAttributes)
  const { subtypes } = signature.type
  for (const index of attributes.get('allocsize')?.args.map(Number) ?? []) {
    const type = subtypes.at(index + 1)
    if (!type) {
      check.error`allocsize names parameter ${index}, counting from 0, of ${counted(subtypes.length - 1, 'parameter')}`
    } else if (type.kind !== 'integer') check.error`allocsize needs parameter ${index} to be an integer, not ${type}`
  }
  const memory = attributes.get('memory')
  if (memory && signature.paramAttributes.some((set) => check.attributes(set).has('writable'))) {
    const access = memory.args.find((item) => item.startsWith('argmem')) ?? memory.args.find((item) => !isLocated(item))
    if (!access?.includes('write')) check.error`a writable parameter needs memory(…) to allow writing to argmem`
  }
}

/** Of an item of `memory(…)`. */
const isLocated = (item: string): boolean => item.includes(':')

function checkSet(check: Checker, set: AttributeSet): void {
  const attributes = check.attributes(set)
  checkExclusive(check.error, attributes, EXCLUSIVE)
  checkExclusive(check.since(19), attributes, EXCLUSIVE_SINCE_19)
  if (attributes.has('optnone') && !attributes.has('noinline')) check.error`optnone needs noinline too`
  for (const [name, attribute] of attributes) {
    checkPlace(check, attribute, AttributePlace.Function)
    const most = MOST_ARGUMENTS.get(name) ?? Infinity
    if (attribute.args.length > most) check.error`${name} takes at most ${counted(most, 'argument')}`
    else if (attribute.name === '"') checkString(check, name, attribute)
    else if (name === 'vscale_range') checkVscaleRange(check, attribute)
    else if (
      name === 'memory' &&
      attribute.args.some((item, at, all) => at > 0 && isLocated(all[at - 1]) && !isLocated(item))
    ) {
      check.error`in memory(…), the access to all other memory must come first`
    } else if (name === 'allockind') checkAllocKind(check, attribute)
    else if (name === 'allocsize' && attribute.args[0] === attribute.args[1]) {
      check.error`allocsize needs two different parameters`
    }
  }
}

function checkString(check: Checker, name: string, { strings }: Attribute): void {
  const rule = STRING_VALUES.get(name.slice(1, -1))
  const value = strings[1] ? check.module.atoms.text(strings[1]) : ''
  if (rule && (!rule[0].test(value) || Number(value) >= 2 ** 32)) {
    check.since(rule[2])`${name} must be ${rule[1]}, not "${value}"`
  }
}

function checkVscaleRange(check: Checker, { args }: Attribute): void {
  const [low, high = low] = args.map(Number)
  if (low === 0 && high > 0) check.error`vscale_range must start above 0`
  else if (high > 0 && low > high) check.error`vscale_range must not start at ${low}, above its end ${high}`
  else if (low & (low - 1) || high & (high - 1)) {
    check.since(17)`vscale_range needs powers of two, not ${args.join(' and ')}`
  }
}

function checkAllocKind(check: Checker, { strings }: Attribute): void {
  const kinds = check.module.atoms.text(strings[0]).split(',')
  const roles = new Set(kinds.filter((kind) => ['alloc', 'realloc', 'free'].includes(kind)))
  const modifiers = kinds.filter((kind) => ['uninitialized', 'zeroed', 'aligned'].includes(kind))
  const unknown = kinds.find((kind) => !roles.has(kind) && !modifiers.includes(kind))
  if (unknown !== undefined) check.error`"${unknown}" is not a kind of allocation`
  else if (roles.size !== 1) check.error`allockind needs exactly one of alloc, realloc and free`
  else if (roles.has('free') && modifiers.length > 0) check.error`allockind("free") cannot be ${modifiers[0]}`
  else if (kinds.includes('zeroed') && kinds.includes('uninitialized')) {
    check.error`an allocation cannot be both zeroed and uninitialized`
  }
}

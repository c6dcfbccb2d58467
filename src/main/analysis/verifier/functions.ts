/** What a `define` or `declare` line says. */
import type { Signature } from '../../ir/attributes'
import type { Global } from '../../ir/global'
import { checkValueAttributes } from './attributes'
import { words, type Checker } from './checker'
import { checkFunctionAttributes } from './function-attributes'
import { isIntrinsic, isKnownIntrinsic } from './intrinsics'

const KERNELS = words('amdgpu_kernel spir_kernel amdgpu_cs_chain amdgpu_cs_chain_preserve')
const GPU_ENTRIES = [...KERNELS, ...words('amdgpu_vs amdgpu_hs amdgpu_gs amdgpu_ps amdgpu_cs')]
const FIXED_ARGUMENTS = [...GPU_ENTRIES, ...words('fastcc coldcc intel_ocl_bicc ptx_kernel ptx_device')]

export function checkFunctionHeader(check: Checker, global: Global): void {
  const { signature } = global
  if (!signature || global.implicit) return
  const intrinsic = check.fact(isIntrinsic, global)
  if (intrinsic && global.hasBody) {
    // LLVM renames one that is named after a typed pointer, and so drops its body.
    const report = /\.p\d+[a-z]/.test(check.module.nameOf(global)) ? check.warning : check.error
    report`${global} cannot be defined: names that start with llvm. are intrinsics`
  }
  // LLVM replaces the attributes of an intrinsic that it knows.
  if (intrinsic && isKnownIntrinsic(check, global)) return
  checkSignature(check, signature)
  if (!intrinsic) checkOrdinarySignature(check, signature)
  const attributes = check.attributes(signature.functionAttributes)
  if (attributes.has('jumptable') && global.unnamedAddress !== 'unnamed_addr') check.error`jumptable needs unnamed_addr`
  if (attributes.has('naked') && global.hasBody && global.body.arguments().some((each) => global.body.hasUses(each))) {
    check.since(20)`a naked function cannot use its arguments`
  }
  if (global.personality && !global.hasBody) check.error`a declaration cannot have a personality`
}

function checkSignature(check: Checker, signature: Signature): void {
  const { convention, type, paramAttributes } = signature
  checkValueAttributes(check, signature, type.params)
  checkFunctionAttributes(check, signature)
  const hasParameter = (name: string): boolean => paramAttributes.some((set) => check.attributes(set).has(name))
  if (check.attributes(signature.functionAttributes).has('builtin')) {
    check.error`builtin can be on a call, not on a function`
  }
  if (type.returnType.kind !== 'void') {
    if (hasParameter('sret')) check.error`a function with an sret parameter must return void, not ${type.returnType}`
    if (KERNELS.includes(convention)) check.error`${convention} functions must return void, not ${type.returnType}`
  }
  if (!convention) return
  if (type.varArg && FIXED_ARGUMENTS.includes(convention)) {
    check.error`${convention} functions cannot take variable arguments`
  }
  if (GPU_ENTRIES.includes(convention)) {
    const banned = convention === 'spir_kernel' ? ['sret'] : words('sret byval preallocated inalloca')
    for (const name of banned.filter(hasParameter)) check.error`${convention} functions cannot have a ${name} parameter`
  }
  if (convention === 'x86_intrcc' && paramAttributes.length > 0 && !check.attributes(paramAttributes[0]).has('byval')) {
    check.error`the first parameter of an x86_intrcc function must be byval`
  }
}

/** What only intrinsics may do. */
function checkOrdinarySignature(check: Checker, { type, paramAttributes }: Signature): void {
  type.subtypes.forEach((part, position) => {
    if (part.kind === 'token' || part.kind === 'x86_amx' || (part.kind === 'metadata' && position > 0)) {
      check.error`only an intrinsic can ${position > 0 ? 'take' : 'return'} ${part}`
    } else if (part.kind === 'label' && position > 0) check.since(21)`a function cannot take a label`
  })
  for (const set of paramAttributes) {
    for (const name of ['immarg', 'elementtype']) {
      if (check.attributes(set).has(name)) check.error`only an intrinsic can have a parameter with ${name}`
    }
  }
}

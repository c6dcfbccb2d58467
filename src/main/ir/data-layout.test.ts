import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parse } from '../../testing/ir'
import { tool } from '../../testing/llvm'
import { layoutOf } from './data-layout'
import { constantOffset, gepOfConstant, gepOfInstruction, gepSteps } from './gep'
import { parseLayoutString } from './layout-string'
import { layoutOfTriple } from './triple-layouts'

// prettier-ignore
const SCALARS = [
  'i1', 'i8', 'i16', 'i24', 'i32', 'i64', 'i65', 'i128', 'i300', 'half', 'bfloat', 'float', 'double', 'x86_fp80', 'fp128',
  'ptr', 'ptr addrspace(3)', '<3 x i16>', '<4 x float>', '<9 x i1>', '<2 x ptr>', '<8 x i64>', '{}',
]

/** A type, and indices that lead into it. */
const { typed } = fc.letrec<{ typed: { type: string; path: string } }>((tie) => ({
  typed: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...SCALARS).map((type) => ({ type, path: '' })),
    fc
      .tuple(tie('typed'), fc.nat(5), fc.constantFrom('i8 -3', 'i8 255', 'i32 2', 'i64 4294967297'))
      .map(([{ type, path }, count, index]) => ({ type: `[${count} x ${type}]`, path: `, ${index}${path}` })),
    fc
      .tuple(fc.array(tie('typed'), { minLength: 1, maxLength: 4 }), fc.nat(), fc.nat(3))
      .map(([fields, at, packing]) => {
        const type = `{ ${fields.map((field) => field.type).join(', ')} }`
        const field = at % fields.length
        return { type: packing ? type : `<${type}>`, path: `, i32 ${field}${fields[field].path}` }
      }),
  ),
}))

function layoutOfType(type: string, header = '') {
  const module = parse(`${header}\ndeclare void @f(${type})`)
  return layoutOf(module).of(module.globals[0].valueType.params[0])
}

describe('the data layout', () => {
  it.each([
    '',
    'e-i64:64-i128:128-f80:128-n8:16:32:64-S128',
    'e-p:32:32-f64:32:64-f80:32',
    'E-p:32:32-i16:32-i64:64-v128:64-a:0:32',
    'e-p:64:64:64:32-p3:16:16-i1:16-i32:16-v48:16-a:32',
  ])("gives the sizes and GEP offsets that LLVM folds, under '%s'", async (layout) => {
    const geps = (await fc.sample(typed, { seed: layout.length, numRuns: 150 })).flatMap(({ type, path }) => [
      `getelementptr ${type}, ptr %p, i32 1`,
      `getelementptr ${type}, ptr %p, i32 -2${path}`,
    ])
    const functions = geps.map((gep, index) => `define ptr @f${index}(ptr %p) {\n%q = ${gep}\nret ptr %q\n}`)
    const text = `target datalayout = "${layout}"\n${functions.join('\n')}`
    const folded = tool('opt-22', ['-S', '-passes=instcombine<no-verify-fixpoint>'], text).split('define ').slice(1)
    const module = parse(text)
    const offsets = module
      .definitions()
      .map(({ body }) => constantOffset(module, gepOfInstruction(body, body.first(body.entry))))
    expect(offsets).toEqual(folded.map((code) => BigInt(/i8, ptr %p, i\d+ (-?\d+)/.exec(code)?.[1] ?? 0)))
  })

  // prettier-ignore
  it.each([
    'x86_64-unknown-linux-gnu', 'x86_64-unknown-linux-gnux32', 'x86_64-pc-windows-msvc', 'i686-unknown-linux-gnu',
    'i386-apple-darwin', 'i686-pc-windows-msvc', 'i686-pc-windows-gnu', 'aarch64-unknown-linux-gnu', 'aarch64_be-unknown-linux-gnu',
    'arm64-apple-macosx', 'aarch64-pc-windows-msvc', 'arm64_32-apple-watchos', 'armv7-unknown-linux-gnueabihf', 'thumbv7m-none-eabi',
    'armv7-apple-ios', 'armeb-none-eabi', 'riscv32', 'riscv64-unknown-linux-gnu', 'loongarch32', 'loongarch64', 'wasm32', 'wasm64',
    'wasm32-unknown-emscripten', 'wasm64-unknown-emscripten', 'powerpc64le-unknown-linux-gnu', 'powerpc64-unknown-linux-gnu',
    'powerpc-unknown-linux-gnu', 's390x-ibm-linux', 'mips', 'mipsel', 'mips64', 'mips64el', 'nvptx', 'nvptx64-nvidia-cuda',
    'amdgcn-amd-amdhsa', 'spirv32', 'spirv64', 'avr', 'msp430', 'bpfel', 'bpfeb', 'sparcv9',
  ])('assumes for %s what LLVM does', (triple) => {
    const theirs = /datalayout = "(.*)"/.exec(tool('opt-22', ['-S'], `target triple = "${triple}"`))?.[1] ?? ''
    const [ours, wanted] = [layoutOfTriple(triple) ?? 'none', theirs].map((text) => {
      const rules = parseLayoutString(text)
      for (const [space, rule] of rules.pointers) {
        if (space > 0 && JSON.stringify(rule) === JSON.stringify(rules.pointers.get(0))) rules.pointers.delete(space)
      }
      return rules
    })
    expect(ours).toEqual(wanted)
  })

  it('says when it was assumed', () => {
    const assumption = (header: string) => layoutOf(parse(header)).assumption
    expect(assumption('target triple = "riscv32"')).toBe('The module has no data layout; that of riscv32 is assumed.')
    expect(assumption('target triple = "unheard-of"')).toContain("LLVM's defaults")
    expect(assumption('target triple = "riscv32"\ntarget datalayout = "e"')).toBeNull()
    expect(layoutOfType('ptr', 'target triple = "riscv32"')).toMatchObject({ size: 4 })
  })

  it.each([
    ['e--i8:8', 'a specification is empty'],
    ['x', "unknown specifier 'x'"],
    ['i32:24', 'power of two'],
    ['i8:16', 'i8 must be 8-bit aligned'],
    ['i64:64:32', 'preferred alignment is less'],
    ['p:0:8', 'cannot be zero'],
    ['p:32:32:32:64', 'index is wider'],
    ['p16777216:32:32', '24-bit integer'],
    ['f32', 'expected f<size>'],
    ['ni:0', 'cannot be non-integral'],
    ['m:z', 'unknown mangling'],
  ])('rejects %s, as LLVM does', (layout, message) => {
    expect(() => parseLayoutString(layout)).toThrow(message)
    expect(() => tool('opt-22', ['-S'], `target datalayout = "${layout}"`)).toThrow()
  })

  it('knows scalable and target types, and says unknown for the unsized', () => {
    expect(layoutOfType('{ <vscale x 2 x i32>, <vscale x 2 x i32> }')).toMatchObject({
      size: 16,
      offsets: [0, 8],
      scalable: true,
    })
    expect(layoutOfType('target("aarch64.svcount")')).toMatchObject({ size: 2, scalable: true })
    expect(layoutOfType('target("riscv.vector.tuple", <vscale x 16 x i8>, 3)')).toMatchObject({ storeSize: 48 })
    expect(layoutOfType('target("spirv.Event")')).toMatchObject({ size: 8 })
    expect(layoutOfType('target("unheard.of")')).toBeNull()
    expect(layoutOfType('[2 x %T]', '%T = type opaque')).toBeNull()
    expect(layoutOfType('%T', '%T = type { i8, %U }\n%U = type { %T }')).toBeNull()
    expect(layoutOfType('[18446744073709551615 x i64]')).toBeNull()
  })

  it('follows a long chain of named structs', () => {
    const chain = Array.from({ length: 30_000 }, (_, index) => `%T${index + 1} = type { i8, %T${index} }`)
    expect(layoutOfType('%T30000', `%T0 = type { i8 }\n${chain.join('\n')}`)).toMatchObject({ size: 30_001 })
  })
})

describe('the GEP iterator', () => {
  function steps(operands: string) {
    const module = parse(`define void @f(ptr %p, i64 %i) {\n%q = getelementptr ${operands}\nret void\n}`)
    const { body } = module.definitions()[0]
    return gepSteps(module, gepOfInstruction(body, body.first(body.entry)))
  }

  it('gives the container, stride and offset of each index', () => {
    expect(steps('{ i8, [2 x <2 x i24>] }, ptr %p, i64 %i, <2 x i32> <i32 1, i32 1>, i8 -1, i64 1')).toMatchObject([
      { container: 'pointer', index: null, stride: 24, offset: null },
      { container: 'struct', index: 1n, stride: null, offset: 8n },
      { container: 'array', index: -1n, stride: 8, offset: -8n },
      { container: 'vector', index: 1n, stride: 3, offset: 3n },
    ])
  })

  it('has no stride within a byte, and a scalable one over a scalable vector', () => {
    expect(steps('<vscale x 16 x i1>, ptr %p, i64 3, i64 1')).toMatchObject([
      { stride: 2, offset: 6n, scalable: true },
      { stride: null, offset: null },
    ])
  })

  it('walks a constant expression', () => {
    const module = parse('@a = global i8 0\n@b = global ptr getelementptr ({ i8, i32 }, ptr @a, i64 2, i32 1)')
    const constant = module.constants.constant(module.globals[1].initializer)
    expect(constant && constantOffset(module, gepOfConstant(module, constant))).toBe(20n)
  })
})

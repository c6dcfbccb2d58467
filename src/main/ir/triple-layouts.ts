const X86_SPACES = 'p270:32:32-p271:32:32-p272:64:64'
const GPU_VECTORS = 'v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024'
const WIDE = 'i64:64-i128:128'
const WASM = `p10:8:8-p20:8:8-${WIDE}-ni:1:10:20`
const POWER = `${WIDE}-v256:256-v512:512`
const ARM = 'p:32:32-i64:64-v128:64:128-a:0:32'
const SMALL_INTEGERS = 'i8:8:32-i16:16:32'

/** The first pattern that matches wins. Each layout has only the parts that bear on sizes, alignments and pointers. */
const LAYOUTS: readonly [RegExp, string][] = [
  [/^(x86_64h?|amd64)-.*-(gnu|musl)x32$/, `p:32:32-${X86_SPACES}-${WIDE}-f80:128`],
  [/^(x86_64h?|amd64)\b/, `${X86_SPACES}-${WIDE}-f80:128`],
  [/^i[3-6]86-.*-(windows-(gnu|cygnus)|mingw|cygwin)/, `p:32:32-${X86_SPACES}-${WIDE}-f80:32-a:0:32`],
  [/^i[3-6]86-.*-win(dows|32)/, `p:32:32-${X86_SPACES}-${WIDE}-f80:128-a:0:32`],
  [/^i[3-6]86-apple/, `p:32:32-${X86_SPACES}-i128:128-f64:32:64-f80:128`],
  [/^i[3-6]86\b/, `p:32:32-${X86_SPACES}-i128:128-f64:32:64-f80:32`],
  [/^(arm64|aarch64)_32\b/, `p:32:32-${X86_SPACES}-${WIDE}`],
  [/^(arm64(ec?)?|aarch64)-(apple|.*-windows)/, `${X86_SPACES}-${WIDE}`],
  [/^(arm64|aarch64)\b/, `${X86_SPACES}-${SMALL_INTEGERS}-${WIDE}`],
  [/^aarch64_be\b/, `E-${X86_SPACES}-${SMALL_INTEGERS}-${WIDE}`],
  [/^(arm|thumb)(v[67]s?)?-apple-(ios|darwin)/, 'p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32'],
  [/^(arm|thumb)eb/, `E-${ARM}`],
  [/^(arm|thumb)(v[\w.]+)?($|-(?!apple))/, ARM],
  [/^(riscv32|loongarch32)\b/, 'p:32:32-i64:64'],
  [/^(riscv64|loongarch64|bpf|bpfel)\b/, WIDE],
  [/^(powerpc|ppc)64le\b/, POWER],
  [/^(powerpc|ppc)64\b(?!.*-aix)/, `E-${POWER}`],
  [/^(bpfeb|sparcv9|sparc64)\b/, `E-${WIDE}`],
  [/^(powerpc|ppc)\b(?!.*-(aix|darwin))/, 'E-p:32:32-i64:64'],
  [/^(s390x|systemz)\b/, 'E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16'],
  [/^mips\b/, `E-p:32:32-${SMALL_INTEGERS}-i64:64`],
  [/^mipsel\b/, `p:32:32-${SMALL_INTEGERS}-i64:64`],
  [/^mips64\b(?!.*n32)/, `E-${SMALL_INTEGERS}-${WIDE}`],
  [/^mips64el\b(?!.*n32)/, `${SMALL_INTEGERS}-${WIDE}`],
  [/^wasm32-.*-emscripten/, `p:32:32-${WASM}-f128:64`],
  [/^wasm64-.*-emscripten/, `${WASM}-f128:64`],
  [/^wasm32\b/, `p:32:32-${WASM}`],
  [/^wasm64\b/, WASM],
  [/^nvptx\b/, `p:32:32-${WIDE}-i256:256-v16:16-v32:32`],
  [/^nvptx64\b/, `p6:32:32-${WIDE}-i256:256-v16:16-v32:32`],
  [
    /^amdgcn\b/,
    'p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-' +
      `i64:64-${GPU_VECTORS}-v2048:2048-A5-ni:7:8:9`,
  ],
  [/^spirv32\b/, `p:32:32-i64:64-${GPU_VECTORS}`],
  [/^spirv64\b/, `i64:64-${GPU_VECTORS}`],
  [/^avr\b/, 'p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8'],
  [/^msp430\b/, 'p:16:16-i32:16-i64:16-f32:16-f64:16-a:8'],
]

/** The data layout that LLVM 22 gives a module that names only its triple; null for a target that is not common. */
export function layoutOfTriple(triple: string): string | null {
  return LAYOUTS.find(([pattern]) => pattern.test(triple))?.[1] ?? null
}

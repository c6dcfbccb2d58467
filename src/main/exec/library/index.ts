/** What stands in for the functions that a module only declares. None of it reaches the host. */
import { FLOAT_INTRINSICS } from '../intrinsics/floats'
import { INTEGER_INTRINSICS } from '../intrinsics/integers'
import { OTHER_INTRINSICS } from '../intrinsics/other'
import { VECTOR_INTRINSICS } from '../intrinsics/vectors'
import type { Builtin } from './call'
import { CHARACTERS } from './characters'
import { CONTAINERS } from './containers'
import { EXCEPTIONS } from './exceptions'
import { HEAP } from './heap'
import { MATH } from './math'
import { NUMBERS } from './numbers'
import { PROCESS } from './process'
import { SORTING } from './sorting'
import { STANDARD_ERRORS } from './standard-errors'
import { STDIO } from './stdio'
import { STRINGS } from './strings'

let builtins: Map<string, Builtin> | null = null

/** Made on demand, since the tables are in a cycle of imports with the machine. */
function allBuiltins(): Map<string, Builtin> {
  const intrinsics = [FLOAT_INTRINSICS, INTEGER_INTRINSICS, OTHER_INTRINSICS, VECTOR_INTRINSICS]
  const functions = [
    CHARACTERS,
    CONTAINERS,
    EXCEPTIONS,
    HEAP,
    MATH,
    NUMBERS,
    PROCESS,
    SORTING,
    STANDARD_ERRORS,
    STDIO,
    STRINGS,
  ]
  return new Map([
    ...intrinsics.flatMap((table) => Object.entries(table).map(([key, run]) => [`llvm.${key}`, run] as const)),
    ...functions.flatMap((table) => Object.entries(table)),
  ])
}

export function findBuiltin(name: string): Builtin | null {
  builtins ??= allBuiltins()
  // The name of an intrinsic ends in its types.
  const bare = name.startsWith('llvm.') ? name.replace(/(\.(v\d+)?(p\d+.*|i\d+|b?f\d+))+$/, '') : name
  // That of Rust's allocator holds a hash of the compiler.
  return builtins.get(bare.replace(/^_RNvCs\w+_7___rustc\d+___(rust|rdl)_/, '__rust_')) ?? null
}

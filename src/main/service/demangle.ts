import * as glue from 'gecko-profiler-demangle/index_bg.js'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Cache } from '../../shared/cache'
import { isMangled } from '../../shared/display/names'

/** Characters, so that a few huge template names cannot fill the memory. */
const known = new Cache<string, string>(32_000_000, (text) => text.length)
let started = false

/** The package's own entry needs a bundler that imports WebAssembly. */
function start(): void {
  const path = createRequire(import.meta.filename).resolve('gecko-profiler-demangle/index_bg.wasm')
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { './index_bg.js': glue })
  glue.__wbg_set_wasm(exports)
  glue.__wbindgen_init_externref_table()
  started = true
}

/** A C++ (Itanium or MSVC) or Rust symbol as its source spells it. Any other name, given without `@`, comes back as it is. */
export function demangle(name: string): string {
  if (!isMangled(name)) return name
  if (!started) start()
  return known.get(name, () => {
    const demangled = glue.demangle_any(name)
    // What the package cannot read, it takes for a C name of macOS, and drops the underscore.
    return `_${demangled}` === name ? name : demangled
  })
}

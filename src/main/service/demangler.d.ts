declare module 'gecko-profiler-demangle/index_bg.js' {
  export function demangle_any(name: string): string
  export function __wbg_set_wasm(exports: unknown): void
  export function __wbindgen_init_externref_table(): void
}

/** Node has it, but only the DOM's types declare it. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Instance: new (module: object, imports: object) => { exports: unknown }
}

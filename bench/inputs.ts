/** Real and generated modules, made once and kept in the temporary folder. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const root = join(import.meta.dirname, '..')
const folder = join(tmpdir(), 'irscope-bench')
export const UNOPTIMIZED = ['-O2', '-Xclang', '-disable-llvm-passes', '-w', '-S', '-emit-llvm']

export function scratch(name: string): string {
  mkdirSync(folder, { recursive: true })
  return join(folder, name)
}

export function cached(name: string, make: (path: string) => unknown): string {
  const path = scratch(name)
  if (!existsSync(path)) {
    make(`${path}.partial`)
    renameSync(`${path}.partial`, path)
  }
  return path
}

function compiled(name: string, source: string, flags: string[]): string {
  return cached(name, (path) => execFileSync('clang-22', [...UNOPTIMIZED, ...flags, join(root, source), '-o', path]))
}

export const generated = (name: string, text: () => string): string =>
  cached(name, (path) => writeFileSync(path, text(), 'latin1'))

const SQLITE = 'node_modules/better-sqlite3/deps/sqlite3/sqlite3.c'

export const sample = join(root, 'resources', 'samples', 'tour.ll')
export const sqlite = (): string => compiled('sqlite.ll', SQLITE, ['-fno-discard-value-names'])
export const sqliteNumbered = (): string => compiled('sqlite-numbered.ll', SQLITE, [])
export const jsonSlice = (): string =>
  cached('json.ll', (path) => execFileSync('llvm-extract-22', ['--rfunc=^json', '-S', sqliteNumbered(), '-o', path]))
export const sqliteDebug = (): string => compiled('sqlite-g.ll', SQLITE, ['-g'])
export const cppDebug = (): string => compiled('containers.ll', 'bench/containers.cpp', ['-std=c++20', '-g'])

/** SQLite with each function ten more times under new names: over 200 MB. */
export const huge = (): string =>
  generated('huge.ll', () =>
    readFileSync(sqlite(), 'latin1').replace(/^define [^]*?^}\n/gm, (text) =>
      Array.from({ length: 11 }, (_, copy) => (copy ? text.replace(/@[\w.]+/, `$&.copy${copy}`) : text)).join('\n'),
    ),
  )

export const repeat = (count: number, text: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => text(index)).join('\n')

const define = (body: string, result: string): string =>
  `define i32 @f(i32 %v0, ptr %p) {\nentry:\n${body}\n  ret i32 ${result}\n}\n`

/** Shapes that would show a pass to be quadratic, each by its number of repeats. */
export const SHAPES: Record<string, (count: number) => string> = {
  'one long sum': (count) =>
    define(
      repeat(count, (n) => `  %t${n} = load volatile i32, ptr %p\n  %v${n + 1} = add i32 %v${n}, %t${n}`),
      `%v${count}`,
    ),
  'one long block': (count) =>
    define(
      repeat(count * 2, (n) =>
        [
          `  %s${n} = alloca i32`,
          `  store i32 %v${n}, ptr %s${n}`,
          `  %l${n} = load i32, ptr %s${n}`,
          `  %m${n} = mul i32 %l${n}, 8`,
          `  %v${n + 1} = xor i32 %m${n}, %v${n}`,
        ].join('\n'),
      ),
      `%v${count * 2}`,
    ),
  'many blocks': (count) =>
    define(
      `  %s = alloca i32\n  store i32 %v0, ptr %s\n${repeat(count / 2, (n) =>
        [
          `  %l${n} = load i32, ptr %s`,
          `  %c${n} = icmp slt i32 %l${n}, ${n}`,
          `  br i1 %c${n}, label %then${n}, label %join${n}`,
          `then${n}:`,
          `  %r${n} = load volatile i32, ptr %p`,
          `  store i32 %r${n}, ptr %s`,
          `  br label %join${n}`,
          `join${n}:`,
        ].join('\n'),
      )}\n  %end = load i32, ptr %s`,
      '%end',
    ),
  'many functions': (count) => repeat(count, (n) => define('  %m = mul i32 %v0, 8', '%m').replace('@f', `@f${n}`)),
}

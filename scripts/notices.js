import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Failure, packageFolder, readJson, root } from './tools.js'

const BUNDLES = ['cli', 'main', 'preload', 'renderer']

/** The packages that stay outside the bundles, with the files of each that are used on this platform. */
export const RUNTIME_FILES = {
  'better-sqlite3': ['lib/**', `prebuilds/${process.platform}-${process.arch}.node`],
  'gecko-profiler-demangle': ['index_bg.js', 'index_bg.wasm'],
  'z3-solver': ['build/**/*.js', 'build/z3-built.wasm'],
  // Z3's wrapper loads these two.
  'async-mutex': ['lib/*.js'],
  tslib: ['tslib.js'],
}

const read = (name, file) => readFileSync(join(packageFolder(name), file), 'latin1')

/** What a package's own licence file does not tell. */
const REMARKS = {
  electron: () =>
    'The runtime holds Chromium, V8, Node.js, FFmpeg and the libraries that they use. Their notices are in ' +
    'LICENSES.chromium.html and its version in the file "version", both beside its executable.',
  'better-sqlite3': () => {
    const [, version] = read('better-sqlite3', 'deps/sqlite3/sqlite3.h').match(/#define SQLITE_VERSION +"(.*)"/)
    return `Its binary holds SQLite ${version}, which is in the public domain, and node-addon-api.`
  },
  'z3-solver': () => 'This is the Z3 theorem prover, compiled to WebAssembly with Emscripten.',
  'gecko-profiler-demangle': () => {
    const paths = read('gecko-profiler-demangle', 'index_bg.wasm').matchAll(/\/([\w-]+)-(\d+\.\d+\.\d+)\/src\//g)
    const crates = new Set([...paths].map(([, name, version]) => `${name} ${version}`))
    return `Its WebAssembly holds Rust's standard library and these crates: ${[...crates].sort().join(', ')}.`
  },
}

function installedPackage(name) {
  const { version, license } = readJson(packageFolder(name), 'package.json')
  const files = readdirSync(packageFolder(name)).filter((file) => /^licen[cs]e/i.test(file))
  const text = files.map((file) => readFileSync(join(packageFolder(name), file), 'utf8').trim()).join('\n\n')
  return { name, version: name === 'electron' ? 'runtime' : version, identifier: license, text }
}

function notice({ name, version, identifier, text }) {
  if (!text) throw new Failure(`${name} is bundled, but has no licence file to go with it`)
  const title = [name, version, identifier && `(${identifier})`].join(' ').trim()
  return [`${'='.repeat(80)}\n${title}`, REMARKS[name]?.(), text].filter(Boolean).join('\n\n')
}

/** Writes out/NOTICES.txt, from the list that the bundler made of each bundle, and from the packages beside them. */
export function writeNotices() {
  const bundled = BUNDLES.flatMap((bundle) => readJson(root, 'out', bundle, 'licenses.json'))
  const beside = ['electron', 'node-addon-api', ...Object.keys(RUNTIME_FILES)].map(installedPackage)
  const packages = new Map([...bundled, ...beside].map((each) => [`${each.name} ${each.version}`, each]))
  const notices = [...packages.keys()].sort().map((key) => notice(packages.get(key)))
  const heading = 'irscope comes with the software below. Each part is under the licence that follows its name.'
  writeFileSync(join(root, 'out', 'NOTICES.txt'), `${[heading, ...notices].join('\n\n')}\n`)
}

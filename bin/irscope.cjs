#!/usr/bin/env node
const { existsSync } = require('node:fs')
const { join } = require('node:path')
const { fetchedNode, handOver, neededNode, nodeIsNewEnough } = require('./runtime.cjs')

/** These never touch a recording, so Node 20 will do, and the start of a second Node is saved. */
const RUN_ON_NODE_20 = 'print verify stats types gep extract replace help --help -h --version -V'.split(' ')

/** A command is over in seconds: these put less work into collecting and compiling, which pays for the second start. */
const SHORT_RUN = ['--v8-pool-size=1', '--invocation-count-for-turbofan=20000']
const ROOMY = '--min-semi-space-size=16'
/** An import streams any amount through two threads, and so collects early. The passes are much code, each run briefly. */
const FLAGS_OF = new Map([
  ['import', ['--max-semi-space-size=4']],
  ['opt', [ROOMY, '--max-inlined-bytecode-size=100', '--invocation-count-for-maglev=100']],
])

const root = join(__dirname, '..')
const bundle = join(root, 'out', 'cli', 'main.cjs')
const setUp = join(root, 'scripts', 'setup', 'installed.js')
const args = process.argv.slice(2)

function fail(message) {
  console.error(`irscope: ${message}`)
  process.exitCode = 2
}

/** Not Node's default, the shared temporary folder, where another user could leave code for us. */
function cacheCompiledCode() {
  const caches = process.env.XDG_CACHE_HOME || join(require('node:os').homedir(), '.cache')
  require('node:module').enableCompileCache?.(join(caches, 'irscope', 'code'))
}

if (args[0] === 'setup' && existsSync(setUp)) {
  handOver(process.execPath, [setUp])
} else if (!existsSync(bundle)) {
  fail(`not built yet: run "npm run build" in ${root}`)
} else if (nodeIsNewEnough || (parseInt(process.versions.node) >= 20 && RUN_ON_NODE_20.includes(args[0]))) {
  cacheCompiledCode()
  require(bundle)
} else if (existsSync(fetchedNode)) {
  handOver(fetchedNode, [...(FLAGS_OF.get(args[0]) ?? [ROOMY]), ...SHORT_RUN, __filename, ...args])
} else {
  fail(
    `this needs Node ${neededNode} or later, and ${process.execPath} is ${process.versions.node}. ` +
      'Install a newer Node, or run "irscope setup", which fetches one for irscope alone.',
  )
}

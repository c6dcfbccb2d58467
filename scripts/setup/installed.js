// Sets up a copy that npm has installed. It runs as `irscope setup`, and with --if-possible after `npm install`.
import { accessSync, constants, existsSync } from 'node:fs'
import { join } from 'node:path'
import { handOver, nodeIsNewEnough } from '../../bin/runtime.cjs'
import { Failure, root, say, tellingFailure } from '../tools.js'
import { ensureElectron } from './electron.js'
import { ensureNode } from './node.js'
import { ensureSystemPackages, WINDOW_PACKAGES } from './system.js'

const wasAskedFor = !process.argv.includes('--if-possible')
const isCheckout = existsSync(join(root, 'src'))

function setUp() {
  try {
    accessSync(root, constants.W_OK)
  } catch {
    throw new Failure(`cannot write to ${root}: run "irscope setup" as the user who installed it`)
  }
  if (!nodeIsNewEnough) return handOver(ensureNode(), process.argv.slice(1))
  ensureElectron()
  if (!wasAskedFor) return
  ensureSystemPackages(WINDOW_PACKAGES)
  say('all is set up')
}

// An install goes through without the downloads: the commands that lack one say so. A checkout sets up task by task.
if (wasAskedFor) await tellingFailure(setUp, 2)
else if (!isCheckout) await tellingFailure(setUp, 0)

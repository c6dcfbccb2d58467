import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fetchedNode, neededNode } from '../../bin/runtime.cjs'
import { createCondaFolder, Failure, fetchFromFirst, npm, run, toolchain } from '../tools.js'

const folder = join(toolchain, 'node')

/** Gives the path of a new enough Node, for a machine whose own is too old. */
export function ensureNode() {
  if (existsSync(fetchedNode)) return fetchedNode
  if (process.platform === 'win32') throw new Failure(`install Node ${neededNode} or later`)
  const major = parseInt(neededNode)
  const afresh = (fetch) => () => {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(toolchain, { recursive: true })
    fetch()
    run([fetchedNode, '--version'], { stdio: 'ignore' })
  }
  fetchFromFirst(`Node ${major}`, {
    'conda-forge': afresh(() => createCondaFolder(folder, `nodejs>=${neededNode},<${major + 1}`)),
    npm: afresh(() => run([...npm, 'install', '--global', '--prefix', folder, `node@^${neededNode}`])),
  })
  return fetchedNode
}

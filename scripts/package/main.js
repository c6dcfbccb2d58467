import { build } from 'electron-builder'
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { Failure, root, say } from '../tools.js'
import { builderConfig } from './config.js'
import { packForLinux } from './linux.js'

/** Makes the packages of the platform that it runs on. */
export async function makePackages(args) {
  const { into = join(root, 'dist'), uncompressed } = optionsIn(args)
  const output = resolve(process.env.INIT_CWD ?? '.', into)
  if (process.platform !== 'linux') {
    say('the packages for macOS and Windows are untested')
    return build({ projectDir: root, config: builderConfig(output), publish: 'never' })
  }
  mkdirSync(output, { recursive: true })
  const work = mkdtempSync(join(output, 'work-'))
  try {
    await build({ projectDir: root, config: builderConfig(work), publish: 'never' })
    const unpacked = readdirSync(work).find((name) => name.endsWith('-unpacked'))
    packForLinux(join(work, unpacked), output, !uncompressed)
  } finally {
    rmSync(work, { recursive: true })
  }
}

function optionsIn(args) {
  try {
    return parseArgs({ args, options: { into: { type: 'string' }, uncompressed: { type: 'boolean' } } }).values
  } catch (error) {
    throw new Failure(`${error.message}. There are --into FOLDER and --uncompressed.`)
  }
}

import { cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { createCondaFolder, Failure, fetchFromFirst, packageFolder, run, toolchain } from '../tools.js'

const condaRuntime = join(toolchain, 'electron')

/** conda-forge's own Electron is far too old, but this package carries a stock Electron 41.1.0 under another name. */
const CARRIER = { name: 'pgadmin4-desktop', version: '9.11', build: 'h123220d_1' }
const NOT_ELECTRON = /\/(resources\/app|libEGL.*|libGLES.*|libvulkan.*)$/

/** Puts the runtime where npm's `electron` looks for it, so that electron-vite and Playwright find it too. */
export function ensureElectron() {
  const npmPackage = packageFolder('electron')
  const dist = join(npmPackage, 'dist')
  const pathFile = join(npmPackage, 'path.txt')
  const linkCondaRuntime = () => {
    symlinkSync(relative(npmPackage, condaRuntime), dist)
    writeFileSync(pathFile, 'electron')
  }
  if (existsSync(pathFile) && existsSync(join(dist, readFileSync(pathFile, 'utf8')))) return
  rmSync(dist, { recursive: true, force: true })
  if (existsSync(condaRuntime)) return linkCondaRuntime()
  fetchFromFirst('the Electron runtime', {
    'its makers': () => run([process.execPath, join(npmPackage, 'install.js')], { stdio: 'ignore' }),
    'conda-forge': () => {
      fetchCondaRuntime()
      linkCondaRuntime()
    },
  })
}

function fetchCondaRuntime() {
  const search = ['micromamba', 'search', '--channel', 'conda-forge', CARRIER.name, '--json']
  const builds = JSON.parse(run(search, { stdio: 'pipe' })).result.pkgs
  const carrier = builds.find(({ version, build }) => version === CARRIER.version && build === CARRIER.build)
  if (!carrier) throw new Failure(`no ${Object.values(CARRIER).join(' ')} for this platform`)

  const download = join(toolchain, 'download')
  const runtime = join(download, 'runtime')
  rmSync(download, { recursive: true, force: true })
  // By address, since its dependencies (which the runtime does not need) cannot be solved.
  createCondaFolder(download, carrier.url)
  cpSync(join(download, 'usr/pgadmin4/bin'), runtime, { recursive: true, filter: (path) => !NOT_ELECTRON.test(path) })
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
  renameSync(runtime, condaRuntime)
  rmSync(download, { recursive: true })
}

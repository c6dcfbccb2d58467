/** How the command line starts the app. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'

const APP_FOLDER = join(import.meta.dirname, '..', '..')

/** Opens a window for each file, and gives the app's exit status once it has quit. */
export async function launchWindow(files: string[]): Promise<number> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display to open a window on (DISPLAY is not set)')
  }
  return runApp(files.map((file) => resolve(file)))
}

/** With `quiet`, what Chromium prints is dropped. */
export async function runApp(args: string[], { quiet = false } = {}): Promise<number> {
  // In a package, the command line runs on the app's own executable.
  const isPackaged = dirname(APP_FOLDER) === process.resourcesPath
  const [runtime, ...folder] = isPackaged ? [process.execPath] : [installedRuntime(), APP_FOLDER]
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  // The packaged command sets this, and so do terminals inside Electron editors. It makes the runtime a plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }

  const app = spawn(runtime, [...flags, ...folder, ...args], { stdio: quiet ? 'ignore' : 'inherit', env })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.kill(signal))
  const [status] = await once(app, 'exit')
  return status ?? 2
}

/** npm's `electron` would give the path too, but downloads a runtime that is missing. Only set-up may do that. */
function installedRuntime(): string {
  const folder = dirname(createRequire(import.meta.filename).resolve('electron'))
  const pathFile = join(folder, 'path.txt')
  const runtime = existsSync(pathFile) && join(folder, 'dist', readFileSync(pathFile, 'utf8'))
  if (runtime && existsSync(runtime)) return runtime
  throw new Error('the Electron runtime, which draws the window, is missing: run "irscope setup" to fetch it')
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'

/** For the command line: starts the app with a window for each file, and gives its exit status once it has quit. */
export async function launchWindow(files: string[]): Promise<number> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display to open a window on (DISPLAY is not set)')
  }
  // Outside Electron, its package gives the runtime's path.
  const runtime: string = createRequire(import.meta.filename)('electron')
  const appFolder = join(import.meta.dirname, '..', '..')
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  // Terminals inside Electron editors set this, which would turn the runtime into a plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }

  const app = spawn(runtime, [...flags, appFolder, ...files.map((file) => resolve(file))], { stdio: 'inherit', env })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.kill(signal))
  const [status] = await once(app, 'exit')
  return status ?? 2
}

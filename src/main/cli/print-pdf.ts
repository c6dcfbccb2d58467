import { readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PRINT_JOB } from '../../shared/model/report'
import { runApp } from '../app/launch'
import { withOwnFolder } from '../service/leftovers'

/** Starts the app only to print a page. It shows nothing, and needs no display. */
export function printInApp(html: string): Promise<Uint8Array> {
  return withOwnFolder(tmpdir(), 'print', async (folder) => {
    writeFileSync(join(folder, PRINT_JOB.page), html)
    const headless = process.platform === 'linux' ? ['--ozone-platform=headless'] : []
    const status = await runApp([...headless, `--${PRINT_JOB.switch}=${folder}`], { quiet: true })
    if (status === 0) return readFileSync(join(folder, PRINT_JOB.pdf))
    throw new Error(
      `Electron could not print the PDF (exit code ${status}); write an .html file, and print that from a browser`,
    )
  })
}

import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export { expect }

export const root = join(import.meta.dirname, '..')
export const sample = join(root, 'resources', 'samples', 'tour.ll')

export interface App {
  electron: ElectronApplication
  /** The first window. */
  page: Page
  /** From now on, native Open and Save dialogs answer with these paths. With none, they are cancelled. */
  answerDialog(...paths: string[]): Promise<void>
  /** Clicks the native menu's item with this id, which is the command's key in its table. */
  clickMenu(id: string): Promise<void>
}

interface Fixtures {
  /** An empty folder for this test. */
  folder: string
  /** Writes a file into `folder` and gives its path. */
  write(name: string, content: string | Uint8Array): string
  /** The app's environment: its settings and temporary files stay inside `folder`. */
  env: Record<string, string>
  /** Starts the built app on these files. An uncaught error in a page fails the test. */
  launch(...files: string[]): Promise<App>
}

export const test = base.extend<Fixtures>({
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'irscope-e2e-'))
    await use(folder)
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  },

  write: ({ folder }, use) =>
    use((name, content) => {
      writeFileSync(join(folder, name), content)
      return join(folder, name)
    }),

  env: ({ folder }, use) => {
    mkdirSync(join(folder, 'tmp'))
    return use({
      ...process.env,
      XDG_CONFIG_HOME: join(folder, 'config'),
      XDG_CACHE_HOME: join(folder, 'cache'),
      TMPDIR: join(folder, 'tmp'),
    })
  },

  launch: async ({ env }, use) => {
    const started: ElectronApplication[] = []
    const errors: string[] = []
    await use(async (...files) => {
      // With no scheme forced by Playwright, the page follows the app's own theme.
      const electron = await _electron.launch({ args: [root, ...files], env, colorScheme: null })
      started.push(electron)
      electron.context().on('weberror', (error) => errors.push(error.error().stack ?? error.error().message))
      const page = await electron.firstWindow()
      await page.waitForURL('irscope://app/')
      return { electron, page, ...nativeControls(electron) }
    })
    for (const electron of started) await electron.close()
    expect(errors).toEqual([])
  },
})

export function nativeControls(electron: ElectronApplication): Pick<App, 'answerDialog' | 'clickMenu'> {
  return {
    answerDialog: (...paths) =>
      electron.evaluate(({ dialog }, paths) => {
        const canceled = paths.length === 0
        dialog.showOpenDialog = async () => ({ canceled, filePaths: paths })
        dialog.showSaveDialog = async () => ({ canceled, filePath: paths[0] ?? '' })
      }, paths),
    clickMenu: (id) =>
      expect(() =>
        electron.evaluate(({ Menu }, id) => {
          const item = Menu.getApplicationMenu()?.getMenuItemById(id)
          if (!item?.enabled) throw new Error(`no menu item '${id}' is enabled`)
          item.click()
        }, id),
      ).toPass({ intervals: [50], timeout: 5000 }),
  }
}

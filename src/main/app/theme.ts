import { app, nativeTheme } from 'electron'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export const THEMES = { system: 'System', light: 'Light', dark: 'Dark' }
export type Theme = keyof typeof THEMES

function themeFile(): string {
  return join(app.getPath('userData'), 'theme')
}

export function restoreTheme(): void {
  const saved = existsSync(themeFile()) ? readFileSync(themeFile(), 'utf8') : 'system'
  if (Object.hasOwn(THEMES, saved)) nativeTheme.themeSource = saved as Theme
}

/** The page follows through `prefers-color-scheme`. */
export function chooseTheme(theme: Theme): void {
  nativeTheme.themeSource = theme
  writeFileSync(themeFile(), theme)
}

/** The page's own background, shown until the page has been drawn. */
export function backgroundColor(): string {
  return nativeTheme.shouldUseDarkColors ? '#1b1f25' : '#f7f8fa'
}

/** What the app remembers between starts. The page keeps its own panes and places. */
import { app } from 'electron'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { THEMES } from '../../shared/api/app'
import { writeText } from '../service/output'

const size = v.pipe(v.number(), v.integer(), v.minValue(1))
const schema = v.object({
  theme: v.fallback(v.picklist(THEMES), 'system'),
  zoom: v.fallback(v.number(), 0),
  window: v.fallback(v.object({ width: size, height: size, maximized: v.boolean() }), {
    width: 1500,
    height: 940,
    maximized: false,
  }),
  recent: v.fallback(v.array(v.string()), []),
})
type Settings = v.InferOutput<typeof schema>

const file = (): string => join(app.getPath('userData'), 'settings.json')
let current: Settings | undefined

/** The defaults stand in for a file that is missing or damaged. */
export function settings(): Settings {
  try {
    return (current ??= v.parse(schema, JSON.parse(readFileSync(file(), 'utf8'))))
  } catch {
    return (current = v.parse(schema, {}))
  }
}

/** A full or read-only disk must not get in the way of reading a file, so a failure is only logged. */
export function remember(change: Partial<Settings>): void {
  current = { ...settings(), ...change }
  try {
    writeText({ path: file(), input: null }, JSON.stringify(current))
  } catch (error) {
    console.error(`irscope: the settings were not saved: ${String(error)}`)
  }
}

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const FOLDER = join(import.meta.dirname, 'miscompiles')

/** Files whose `@f` a released `opt` gets wrong. `@main` returns 0 where `@f` is right. */
export const MISCOMPILES = readdirSync(FOLDER).map((name) => {
  const path = join(FOLDER, name)
  const text = readFileSync(path, 'utf8')
  const field = (key: string): string => new RegExp(`^; ${key}: ?(.*)`, 'm').exec(text)?.[1] ?? ''
  const versions = (key: string): string[] => field(key).match(/\d+/g) ?? []
  return {
    name,
    path,
    text,
    passes: field('Passes'),
    guilty: field('Guilty'),
    wrongIn: versions('Wrong in'),
    rightIn: versions('Right in'),
  }
})

import { Cache } from '../../shared/cache'
import { clip } from '../../shared/display/fit-text'
import { brief, isMangled, nameIn } from '../../shared/display/names'
import { panes } from './panes.svelte'

interface Name {
  raw: string
  shown: string
}

const names = new Cache<string, Name>(20_000)
const waiting: Name[] = []
let answers = $state(0)

/** The page's content policy allows no WebAssembly, so the engine demangles: all the names of a frame at once. */
async function ask(): Promise<void> {
  const asked = waiting.splice(0)
  const raw = asked.map((name) => name.raw)
  const demangled = await window.irscope.demangle(raw).catch(() => raw)
  asked.forEach((name, index) => (name.shown = demangled[index]))
  answers++
}

/** Reactive. It differs whenever `readable` may give something new. */
export const namesVersion = (): number => (panes.demangles ? answers : -1)

/**
 * A symbol, given without `@`, as the user wants to read it. It is reactive: the raw name until the engine answers,
 * and while demangling is switched off. Put the raw name in a `title`.
 */
export function readable(raw: string): string {
  if (!isMangled(raw) || !panes.demangles) return raw
  void answers
  return names.get(raw, () => {
    const name = { raw, shown: raw }
    if (waiting.push(name) === 1) queueMicrotask(() => void ask())
    return name
  }).shown
}

/** As `readable`, without parameters and template arguments. */
export function briefly(raw: string): string {
  const name = readable(raw)
  return clip(name === raw ? raw : brief(name), 200)
}

/** IR text with each symbol as `briefly` gives it. What stands in a string is left alone. */
export const withBriefNames = (text: string): string =>
  text.replace(/@?"[^"]*"|@[-\w$.]+/g, (spelling) => {
    const raw = nameIn(spelling)
    return spelling[0] !== '@' || readable(raw) === raw ? spelling : `@${briefly(raw)}`
  })

/** For a `title`: both names. */
export const bothNames = (raw: string): string =>
  (readable(raw) === raw ? [raw] : [readable(raw), raw]).map((name) => clip(name, 600)).join('\n\n')

import type { Search } from '../../../shared/api/changes'
import type { SearchHit, SearchResult } from '../../../shared/model/changes'
import { changerOf, coverageOf, makerOf } from '../compare/coverage'
import type { History } from '../history/history'
import type { Work } from '../work'

const MOST_HITS = 1000

type Found = SearchHit['example']

/** The steps after which a function has more or fewer lines that match. */
export function* searchTimeline(history: History, search: Search, only: string | null): Work<SearchResult> {
  const { read } = history
  const names = only === null ? history.names() : [only]
  const hits: SearchHit[] = []
  for (const [done, name] of names.entries()) {
    const part = history.part(name)
    let [olds, wasMachine]: [Found[], boolean] = [[], false]
    for (const [index, { step, version, form, changed }] of read.states(part).entries()) {
      if (changed === false && index > 0) continue
      const isMachine = form === 'machine'
      // Machine IR is another language: nothing disappears because code generation starts.
      if (isMachine && !wasMachine) olds = []
      const news = version === null ? [] : find(read.text(version), search, isMachine)
      if (news.length !== olds.length) {
        const example = news.length > olds.length ? oddOne(news, olds) : oddOne(olds, news)
        const pass = (index === 0 ? makerOf : changerOf)(history, { step, changed })
        hits.push({ function: name, step, pass, before: olds.length, after: news.length, example })
      }
      ;[olds, wasMachine] = [news, isMachine]
    }
    yield { label: 'Searching', done, total: names.length }
  }
  hits.sort((a, b) => a.step - b.step)
  return { hits: hits.slice(0, MOST_HITS), total: hits.length, coverage: coverageOf([history], names) }
}

const RESULT = /^ +(?:%(?:"[^"]*"|\S+) = )?(?:(?:must|no)?tail )?/

function find(bytes: Buffer, { by, text }: Search, isMachine: boolean): Found[] {
  const wanted = by === 'callee' ? text.replace(/^@?"?|"$/g, '') : text
  if (!bytes.includes(wanted)) return []
  const matches = (line: string): boolean => {
    if (by === 'text') return line.replace(/ +; preds = .*/, '').includes(wanted)
    if (isMachine) return line.split(/[\s,]+/).includes(by === 'callee' ? `@${wanted}` : wanted)
    if (by === 'opcode') return line.startsWith(' ') && line.replace(RESULT, '').split(/[\s(,]/, 1)[0] === wanted
    return line.startsWith(' ') && (line.includes(`@${wanted}(`) || line.includes(`@"${wanted}"(`))
  }
  const lines = bytes.toString().trim().split('\n')
  return lines.flatMap((text, line) => (text.includes(wanted) && matches(text) ? { text: text.trim(), line } : []))
}

/** One of `more` that has no like in `fewer`. */
function oddOne(more: Found[], fewer: Found[]): Found {
  let rest = more
  for (const blur of [/[!#]\d+/g, /[%!#]\d+/g, /[!#]\d+|%[-\w.$]+/g]) {
    const counts = new Map<string, number>()
    const tally = ({ text }: Found, by: number): number => {
      const key = text.replace(blur, '')
      return counts.set(key, (counts.get(key) ?? 0) + by).get(key) ?? 0
    }
    for (const found of fewer) tally(found, 1)
    const odd = new Set(more.filter((found) => tally(found, -1) < 0))
    if (rest.some((found) => odd.has(found))) rest = rest.filter((found) => odd.has(found))
  }
  return rest[0]
}

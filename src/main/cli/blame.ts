import type { Search } from '../../shared/api/changes'
import { grouped } from '../../shared/display/format'
import type { LifeEvent, SearchHit } from '../../shared/model/changes'
import { blame as lifeOfValue } from '../service/blame/life'
import { searchTimeline } from '../service/blame/search'
import { isFetched } from '../service/compare/coverage'
import { stepNumber } from '../service/history/step-text'
import { readRecording } from '../service/saved'
import { finish } from '../service/work'
import { columns, Exit, say, showProgress, writeJson, writeLines } from './terminal'

export function blame(path: string, flags: { function: string; value: string; step?: string; json?: boolean }): void {
  readRecording(path, (history) => {
    const step = flags.step === undefined || flags.step === 'last' ? undefined : stepNumber(history, flags.step)
    const life = finish(lifeOfValue(history, flags.function, flags.value, step), showProgress)
    const rows = life.map((event) => [event.step, event.pass, describe(event), event.text])
    if (flags.json) writeJson(life)
    else writeLines(columns('rlll', [['step', 'pass', 'event', 'instruction'], ...rows]))
    if (!isFetched(history, flags.function))
      say('the life may go on: not all steps of this function are in the recording')
  })
}

function describe({ event, rewrite, inlinedFrom, replacedBy, inferred }: LifeEvent): string {
  const what = inlinedFrom
    ? `inlined from @${inlinedFrom.function}`
    : replacedBy
      ? `replaced by ${replacedBy.text}`
      : event
  return what + (rewrite ? ` (${rewrite.rule})` : inferred ? ' (inferred)' : '')
}

type SearchFlags = Partial<Record<Search['by'], string>> & { function?: string; json?: boolean }

export function search(path: string, flags: SearchFlags): void {
  const given = (['text', 'opcode', 'callee'] as const).flatMap((by) => (flags[by] ? { by, text: flags[by] } : []))
  if (given.length !== 1) throw new Error('give one of --text, --opcode and --callee')
  const found = readRecording(path, (history) =>
    finish(searchTimeline(history, given[0], flags.function ?? null), showProgress),
  )
  if (found.total === 0) process.exitCode = Exit.No
  if (flags.json) writeJson(found)
  else if (found.total === 0) say('it occurs at no step')
  else {
    const rows = found.hits.map((hit) => [hit.step, hit.pass, hit.function, outcome(hit), hit.example.text])
    writeLines(columns('rllll', [['step', 'pass', 'function', 'count', 'such as'], ...rows]))
  }
  if (found.total > found.hits.length)
    say(`these are the first ${grouped(found.hits.length)} of ${grouped(found.total)}`)
  if (found.coverage.notice) say(found.coverage.notice)
}

const outcome = ({ before, after }: SearchHit): string =>
  `${before} → ${after}${before === 0 ? ' appears' : after === 0 ? ' disappears' : ''}`

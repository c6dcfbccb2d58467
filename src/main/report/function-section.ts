import { sizeUnit, type FunctionRow, type Rewrite, type StepRow } from '../../shared/timeline'
import { codeTable, diffTable } from './diff-table'
import { counted, grouped } from '../../shared/format'
import { change, sizeText } from './figures'
import { markup, type Markup } from './markup'
import type { Report } from './report'

export interface Limits {
  /** Of one diff or listing. */
  rows: number
  /** Of one step. */
  rewrites: number
}

const isEventful = (row: StepRow): boolean => row.step === 0 || row.changed !== false || row.failure !== null

/** The heading and timeline of a function, and then each of its steps. */
export function* functionSection(report: Report, row: FunctionRow, anchor: string, limits: Limits): Generator<Markup> {
  const steps = report.timeline(row.name)
  // A real tool runs hundreds of passes that change nothing.
  const listed = steps.filter((step) => step.stage !== null || isEventful(step))
  const idle = steps.length - listed.length
  yield markup`<header id="${anchor}" class="function">
      <h2>@${row.name}</h2>
      <span>${sizeText(row.inputSize)} → ${sizeText(row.size)} instructions</span>
      <a href="#functions">All functions</a>
    </header>
    <ol class="timeline">
      ${listed.map((step) => chip(step, anchor))}
      ${idle > 0 && markup`<li class="idle">${counted(idle, 'other step')} <small>no change</small></li>`}
    </ol>`
  for (const step of steps.filter(isEventful)) {
    const diff = report.diff(row.name, step.step)
    const rewrites = report.rewrites(row.name, step.step, limits.rewrites)
    const isOpen = step.step > 0 || !steps.slice(1).some(isEventful)
    yield markup`<details id="${anchor}-${step.step}" class="step" ${isOpen && 'open'}>
      <summary><b>${step.pass}</b> <span>step ${step.step} · ${counted(step.size, sizeUnit(step))}</span> ${change(step.sizeChange)}</summary>
      ${step.failure !== null && markup`<p class="failure">The pass failed, and the function was kept as it was: ${step.failure}</p>`}
      ${rewriteTable(rewrites, step.rewriteCount)}
      ${step.step === 0 ? codeTable(diff.after, limits.rows) : step.changed !== false && diffTable(diff, limits.rows)}
    </details>`
  }
}

function chip(step: StepRow, anchor: string): Markup {
  if (!isEventful(step))
    return markup`<li class="idle">${step.pass} <small>${step.skipped ? 'skipped' : 'no change'}</small></li>`
  const outcome =
    step.failure !== null ? 'failed' : step.step === 0 ? grouped(step.size) : (change(step.sizeChange) ?? '±0')
  return markup`<li><a href="#${anchor}-${step.step}">${step.pass} <small>${outcome}</small></a></li>`
}

/** More than this many start folded. */
const FEW_REWRITES = 8

function rewriteTable(rewrites: Rewrite[], total: number): Markup | null {
  if (total === 0) return null
  const rows = rewrites.map(
    ({ index, rule, summary, subject, reason, bindings }) =>
      markup`<tr>
        <td class="figure">${index + 1}</td>
        <td><b title="${summary}">${rule}</b></td>
        <td><code>${subject?.text ?? ''}</code></td>
        <td>${reason} ${bindings.map(({ name, value }) => markup`<code class="binding">${name} = ${value.text}</code> `)}</td>
      </tr>`,
  )
  return markup`<details class="rewrites" ${total <= FEW_REWRITES && 'open'}>
    <summary>${counted(total, 'rewrite')}${total > rows.length && `, of which the first ${rows.length} are listed`}</summary>
    <table>${rows}</table>
  </details>`
}

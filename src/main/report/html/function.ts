/** A function's timeline, and each of its steps. */
import { counted } from '../../../shared/display/format'
import type { Report, ReportGraph, ReportHistory, ReportMoment, ReportRewrite, ReportStep } from '../model'
import { sizesOf, titleOf } from '../wording'
import { codeTable } from './code'
import { markup, ownMarkup, type Markup } from './markup'
import { badge, itemList, noteItem, notice, remarkItem, stepAnchor, verdictItem } from './pieces'

/** More rewrites than this start folded. */
const FEW_REWRITES = 8

export function functionSection(report: Report, index: number): Markup | null {
  const subject = report.functions[index]
  const { name, demangled, history } = subject
  if (!history) return null
  return markup`<section id="f${index}" class="part function">
    <header>
      <h2 title="${demangled}">${titleOf(subject)}</h2>
      <p class="muted">${sizesOf(subject)} ${demangled !== null && markup`<code>@${name}</code>`}</p>
    </header>
    ${timeline(index, history)}
    <div class="steps">
      ${history.steps.map((step) => stepArticle(report, index, step))}
      ${history.steps.length === 0 && markup`<p class="page muted">The report shows no step of this function.</p>`}
    </div>
  </section>`
}

/** Where the user left the timeline out, the steps that are shown still need their list. */
function timeline(index: number, { timeline, idleSteps, steps }: ReportHistory): Markup {
  const shown = new Set(steps.map(({ step }) => step))
  const moments = new Map<number, ReportMoment>([...timeline, ...steps].map((moment) => [moment.step, moment]))
  const items = [...moments.values()]
    .sort((a, b) => a.step - b.step)
    .map(({ step, pass, outcome, verdict }) => {
      const row = markup`<small>${step}</small><span>${pass}</span>${verdict && badge(verdict)}<small class="${outcome.tone}">${outcome.short}</small>`
      return shown.has(step)
        ? markup`<li><a href="#${stepAnchor(index, step)}">${row}</a></li>`
        : markup`<li><div>${row}</div></li>`
    })
  return markup`<ol class="timeline box" tabindex="0">
    ${items} ${idleSteps > 0 && markup`<li><div>${counted(idleSteps, 'other step')} changed nothing</div></li>`}
  </ol>`
}

function stepArticle({ functions, notes }: Report, index: number, step: ReportStep): Markup {
  const { name } = functions[index]
  const { pass, unit, outcome, lines, graph } = step
  const items = [
    ...(step.check ? [verdictItem(step.check)] : []),
    ...notes.filter((each) => each.function === name && each.step === step.step).map((each) => noteItem(each)),
    ...step.remarks.map(remarkItem),
  ]
  return markup`<article id="${stepAnchor(index, step.step)}" class="page step">
    <header>
      <h3>${pass}</h3>
      <span class="muted">step ${step.step}${unit !== '' && unit !== name && ` · on ${unit}`}</span>
      <span class="${outcome.tone}">${outcome.long}</span>
    </header>
    ${step.notices.map(notice)} ${itemList(items)} ${rewriteTable(step.rewrites)}
    ${lines.length > 0 && codeTable(lines, step.isDiff)} ${graph && picture(graph)}
  </article>`
}

function rewriteTable(rewrites: ReportRewrite[]): Markup | null {
  if (rewrites.length === 0) return null
  const rows = rewrites.map(
    ({ rule, summary, subject, reason, bindings }) =>
      markup`<tr>
        <td><b title="${summary}">${rule}</b></td>
        <td><code>${subject}</code></td>
        <td>${reason} ${bindings.map(({ name, value }) => markup`<code class="binding">${name} = ${value}</code> `)}</td>
      </tr>`,
  )
  return markup`<details class="rewrites" ${rewrites.length <= FEW_REWRITES && 'open'}>
    <summary>${counted(rewrites.length, 'rewrite')}</summary>
    <table>${rows}</table>
  </details>`
}

function picture({ blocks, svg }: ReportGraph): Markup | null {
  const left = blocks.filter(({ change }) => change !== 'removed').length
  const legend = blocks.some(({ change }) => change) && ' (+ added, − removed, ~ changed)'
  const title = `Control flow: ${counted(left, 'block')}`
  return svg === null
    ? null
    : markup`<figure>
        <figcaption>${title}${legend}</figcaption>
        <div class="picture" role="img" aria-label="${title}">${ownMarkup(svg)}</div>
      </figure>`
}

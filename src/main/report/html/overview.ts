import { grouped } from '../../../shared/display/format'
import type { Report } from '../model'
import { leftOutSentence, sizeText, subtitleOf, verdictTallyOf, titleOf } from '../wording'
import { markup, type Markup } from './markup'
import { change, itemList, noteItem, notice, remarkItem, stepAnchor, table, verdictItem } from './pieces'

export function overview(report: Report): Markup {
  const { name, source, totals, notices, problems, verdicts, notes, remarks } = report
  const leftOut = leftOutSentence(report)
  const place = placeLinks(report)
  const faults = problems.map(
    ({ severity, line, column, message }) =>
      markup`<li><b class="badge ${severity}">${severity}</b> <code class="muted">${line}:${column}</code> ${message}</li>`,
  )
  const fact = (title: string, value: string | null): Markup | null =>
    value === null ? null : markup`<dt>${title}</dt><dd><code>${value}</code></dd>`
  const tile = (title: string, figure: Markup | string): Markup =>
    markup`<div><dt>${title}</dt><dd>${figure}</dd></div>`
  return markup`<section id="overview" class="part page">
    <h1>${name}</h1>
    <p class="muted">${subtitleOf(report)}</p>
    <dl class="tiles">
      ${tile('Functions', grouped(totals.functions))}
      ${tile('LLVM IR instructions', markup`${grouped(totals.inputSize)} → ${grouped(totals.size)} ${change(totals.size - totals.inputSize)}`)}
      ${tile('Steps that changed something', grouped(totals.changingSteps))}
    </dl>
    <dl class="facts">${fact('Tool', source.tool)} ${fact('Command', source.command)} ${fact('Folder', source.folder)}
      ${verdictTallyOf(report) && markup`<dt>Verdicts</dt><dd>${verdictTallyOf(report)}</dd>`}</dl>
    ${notices.map(notice)} ${leftOut !== null && notice(leftOut)}
    ${titled('Problems in the input', itemList(faults))}
    ${titled('Verdicts to look into', itemList(verdicts.map((each) => verdictItem(each, place(each)))))}
    ${titled('Notes', itemList(notes.map((each) => noteItem(each, place(each)))))}
    ${titled('Remarks on the module', itemList(remarks.map(remarkItem)))}
    ${titled('Functions', functionTable(report))} ${titled('Passes', passTable(report))}
  </section>`
}

const titled = (title: string, content: Markup | null): Markup | null =>
  content && markup`<h2>${title}</h2><div class="box" tabindex="0">${content}</div>`

/** Names a step, with a link if the report shows it. */
function placeLinks({ functions }: Report): (at: { function: string | null; step: number; pass?: string }) => Markup {
  const anchors = new Map<string, string>()
  functions.forEach(({ name, history }, index) => {
    for (const { step } of history?.steps ?? []) {
      for (const key of [`${step} @${name}`, `${step}`])
        if (!anchors.has(key)) anchors.set(key, stepAnchor(index, step))
    }
  })
  return ({ function: name, step, pass }) => {
    const anchor = anchors.get(name === null ? `${step}` : `${step} @${name}`)
    const text = markup`step ${step}${pass ? `, ${pass}` : ''}${name !== null && markup` on <code>@${name}</code>`}`
    return anchor ? markup`<a href="#${anchor}">${text}</a>:` : markup`${text}:`
  }
}

function functionTable({ functions }: Report): Markup | null {
  const rows = functions.map((subject, index) => {
    const { name, inputSize, size, changingSteps, history } = subject
    const title = markup`<code title="${name}">${titleOf(subject)}</code>`
    return markup`<tr>
      <td>${history ? markup`<a href="#f${index}">${title}</a>` : title}</td>
      <td class="figure">${sizeText(changingSteps)}</td>
      <td class="figure">${sizeText(inputSize)}</td>
      <td class="figure">${sizeText(size)}</td>
      <td class="figure">${size !== null && change(size - (inputSize ?? 0))}</td>
    </tr>`
  })
  return rows.length > 0 ? table(['Function', 'Changing steps', 'Before', 'After', 'Change'], rows) : null
}

function passTable({ passes, source }: Report): Markup | null {
  const largest = Math.max(1, ...passes.map(({ sizeChange }) => Math.abs(sizeChange)))
  const hasRewrites = source.kind === 'built-in'
  const rows = passes.map(({ pass, finished, failures, changingSteps, rewrites, sizeChange }) => {
    const width = ((100 * Math.abs(sizeChange)) / largest).toFixed(1)
    return markup`<tr>
      <td>
        ${pass} ${!finished && markup`<span class="larger">did not finish</span>`}
        ${failures > 0 && markup`<span class="error">failed ${grouped(failures)}×</span>`}
      </td>
      <td class="chart">
        <svg class="${sizeChange < 0 ? 'smaller' : 'larger'}" aria-hidden="true"><rect width="${width}%" height="100%" rx="2" /></svg>
      </td>
      <td class="figure">${change(sizeChange)}</td>
      <td class="figure">${changingSteps > 0 && grouped(changingSteps)}</td>
      ${hasRewrites && markup`<td class="figure">${rewrites > 0 && grouped(rewrites)}</td>`}
    </tr>`
  })
  const titles = ['Pass', 'Change in LLVM IR', 'Instructions', 'Changing steps', ...(hasRewrites ? ['Rewrites'] : [])]
  return rows.length > 0 ? table(titles, rows) : null
}

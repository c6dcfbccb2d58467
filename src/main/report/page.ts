import { hash } from 'node:crypto'
import { counted, grouped } from '../../shared/format'
import { bar, change, sizeText } from './figures'
import { functionSection, type Limits } from './function-section'
import { markup, styleElement, type Markup } from './markup'
import type { Report } from './report'
import css from './report.css?raw'

/** `bytes` bounds the functions' sections, and with the bounded tables keeps any report under 20 MB. */
const CHOSEN: Limits & { bytes: number } = { rows: 4000, rewrites: 1000, bytes: 16e6 }
const WHOLE_MODULE: typeof CHOSEN = { rows: 300, rewrites: 40, bytes: 8e6 }
const LISTED_FUNCTIONS = 1000
const LONGEST_LABEL = 300

const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', css, 'base64')}'; base-uri 'none'; form-action 'none'`

/** One file that loads nothing and runs no script. It yields the share done, from 0 to 1. */
export function* htmlReport(report: Report): Generator<number, string> {
  const limits = report.chosen ? CHOSEN : WHOLE_MODULE
  const sections: Markup[] = []
  let bytes = 0
  let detailed = 0
  functions: for (const [index, row] of report.functions.slice(0, LISTED_FUNCTIONS).entries()) {
    for (const piece of functionSection(report, row, `f${index}`, limits)) {
      bytes += Buffer.byteLength(piece.source)
      if (bytes > limits.bytes) {
        sections.push(markup`<p class="note">The report ends here, at its size limit. The recording has the rest.</p>`)
        break functions
      }
      sections.push(piece)
      detailed = index + 1
      yield Math.max(bytes / limits.bytes, index / report.functions.length)
    }
  }
  return markup`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${report.name} · irscope report</title>
        ${styleElement(css)}
      </head>
      <body>
        ${overview(report)} ${problems(report)} ${report.stages.length > 0 ? pipeline(report) : passTable(report)}
        ${functionTable(report, detailed)} ${sections}
      </body>
    </html>`.source
}

const label = (text: string): string => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text)

function overview({ name, tool, notices, chosen, functions, inputSize, size, stages, passes }: Report): Markup {
  const changingSteps = [...stages, ...passes].reduce((sum, each) => sum + each.changingSteps, 0)
  const rewrites = stages.reduce((sum, stage) => sum + stage.rewrites, 0)
  const unknown = functions.filter((row) => row.size === null).length
  const tile = (title: string, figure: Markup | string): Markup =>
    markup`<div><dt>${title}</dt><dd>${figure}</dd></div>`
  return markup`<h1>${name}</h1>
    <p class="note">What the passes did to ${chosen ? 'the chosen functions' : 'the module'}. Recorded by ${tool}.</p>
    <dl class="tiles">
      ${tile('Functions', grouped(functions.length))}
      ${tile('LLVM IR instructions', markup`${grouped(inputSize)} → ${grouped(size)} ${change(size - inputSize)}`)}
      ${tile('Steps that changed something', grouped(changingSteps))}
      ${stages.length > 0 && tile('Rewrites', grouped(rewrites))}
    </dl>
    ${unknown > 0 && markup`<p class="note">The instruction counts leave out ${counted(unknown, 'function')} of unknown size.</p>`}
    ${notices.map((notice) => markup`<p class="notice">${notice}</p>`)}`
}

function problems({ problems: { total, rows } }: Report): Markup | null {
  if (total === 0) return null
  const items = rows.map(
    ({ severity, line, column, message }) =>
      markup`<tr><td><b class="${severity}">${severity}</b></td><td class="figure">${line}:${column}</td><td>${label(message)}</td></tr>`,
  )
  return markup`<h2>Problems in the input</h2>
    <table class="list">${items}</table>
    ${total > rows.length && markup`<p class="note">And ${grouped(total - rows.length)} more.</p>`}`
}

function passTable({ passes }: Report): Markup {
  if (passes.length === 0) return markup`<h2>Passes</h2><p class="note">No pass is known to have changed anything.</p>`
  const rows = passes.map(
    ({ pass, changingSteps, sizeChange }) =>
      markup`<tr>
        <td><b>${label(pass)}</b></td>
        <td class="figure">${grouped(changingSteps)}</td>
        <td class="figure">${change(sizeChange)}</td>
      </tr>`,
  )
  return markup`<h2>Passes</h2><div class="scroll">${table(['Pass', 'Changing steps', 'Change in LLVM IR'], rows)}</div>`
}

function pipeline({ stages, inputSize }: Report): Markup {
  const largest = Math.max(inputSize, ...stages.map((stage) => stage.size))
  const input = { pass: 'input', finished: true, changingSteps: 0, rewrites: 0, failures: 0, size: inputSize }
  const rows = [input, ...stages].map(
    (stage, index, all) =>
      markup`<tr>
        <td>
          <b>${stage.pass}</b> ${!stage.finished && markup`<span class="warning">did not finish</span>`}
          ${stage.failures > 0 && markup`<span class="error">failed ${grouped(stage.failures)}×</span>`}
        </td>
        <td class="figure">${stage.changingSteps > 0 && grouped(stage.changingSteps)}</td>
        <td class="figure">${stage.rewrites > 0 && grouped(stage.rewrites)}</td>
        <td class="figure">${index > 0 && change(stage.size - all[index - 1].size)}</td>
        <td class="figure">${grouped(stage.size)}</td>
        <td class="chart">${bar(stage.size, largest)}</td>
      </tr>`,
  )
  return markup`<h2>Pipeline</h2>${table(['Pass', 'Changing steps', 'Rewrites', 'Change', 'Instructions', ''], rows)}`
}

function functionTable({ functions }: Report, detailed: number): Markup {
  const rows = functions.slice(0, LISTED_FUNCTIONS).map(({ name, inputSize, size, changingSteps }, index) => {
    const title = markup`<code>@${label(name)}</code>`
    return markup`<tr>
      <td>${index < detailed ? markup`<a href="#f${index}">${title}</a>` : title}</td>
      <td class="figure">${changingSteps}</td>
      <td class="figure">${sizeText(inputSize)}</td>
      <td class="figure">${sizeText(size)}</td>
      <td class="figure">${size !== null && change(size - (inputSize ?? 0))}</td>
    </tr>`
  })
  const coverage = `Of ${grouped(functions.length)} functions, ${grouped(rows.length)} are listed and ${grouped(detailed)} are shown step by step. For another, export a report on it alone.`
  return markup`<h2 id="functions">Functions</h2>
    ${detailed < functions.length && markup`<p class="note">${coverage}</p>`}
    <div class="scroll">${table(['Function', 'Changing steps', 'Before', 'After', 'Change'], rows)}</div>`
}

function table(titles: string[], rows: Markup[]): Markup {
  return markup`<table class="list"><thead><tr>${titles.map((title) => markup`<th>${title}</th>`)}</tr></thead>${rows}</table>`
}

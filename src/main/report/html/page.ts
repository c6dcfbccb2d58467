/** One file that loads nothing. Without its script, and on paper, it reads from top to bottom. */
import { hash } from 'node:crypto'
import type { Report } from '../model'
import { PALETTE_CSS } from '../palette'
import { creditOf, titleOf } from '../wording'
import { functionSection } from './function'
import { layoutSection } from './layouts'
import { markup, ownMarkup, type Markup } from './markup'
import { overview } from './overview'
import codeCss from './code.css?raw'
import pageCss from './page.css?raw'
import script from './stepper.js?raw'

const css = PALETTE_CSS + pageCss + codeCss
const allowed = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`
const POLICY = `default-src 'none'; style-src ${allowed(css)}; script-src ${allowed(script)}; base-uri 'none'; form-action 'none'`

/** Only a page for the `browser` has the script. In a `preview`, links are dead. */
export function htmlReport(report: Report, medium: 'browser' | 'print' | 'preview'): string {
  const steps = medium === 'browser'
  return markup`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>irscope report: ${report.name}</title>
        <style>${ownMarkup(css)}</style>
      </head>
      <body class="${medium}">
        ${steps && controls(report)}
        <main>
          ${overview(report)} ${report.functions.map((_, index) => functionSection(report, index))}
          ${layoutSection(report.layouts)}
        </main>
        <footer>${creditOf(report)}</footer>
        ${steps && markup`<script>${ownMarkup(script)}</script>`}
      </body>
    </html>`.source
}

function controls({ functions, layouts }: Report): Markup {
  const options = functions.map(
    (subject, index) => subject.history && markup`<option value="f${index}">${titleOf(subject)}</option>`,
  )
  return markup`<nav id="controls" aria-label="Stepping" hidden>
    <select id="part" aria-label="Part of the report">
      <option value="overview">Overview</option>
      ${options} ${layouts.length > 0 && markup`<option value="layouts">Type layouts</option>`}
    </select>
    <button id="back"><kbd>←</kbd> Back</button>
    <button id="next">Next <kbd>→</kbd></button>
    <output id="place"></output>
    <label><input id="all" type="checkbox" /> All on one page</label>
  </nav>`
}

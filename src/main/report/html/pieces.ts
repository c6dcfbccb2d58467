/** What the overview and the steps both show. */
import { signed } from '../../../shared/display/format'
import type { Verdict } from '../../../shared/model/check'
import type { ReportNote, ReportRemark, ReportVerdict } from '../model'
import { placeOf } from '../wording'
import { markup, type Markup } from './markup'

export const stepAnchor = (functionIndex: number, step: number): string => `f${functionIndex}-${step}`

/** A signed difference, or null for none. */
export function change(difference: number): Markup | null {
  if (difference === 0) return null
  return markup`<span class="${difference < 0 ? 'smaller' : 'larger'}">${signed(difference)}</span>`
}

export const notice = (text: string): Markup => markup`<p class="notice">${text}</p>`

export const badge = (verdict: Verdict): Markup => markup`<b class="badge ${verdict}">${verdict}</b>`

export function verdictItem(item: ReportVerdict, place: Markup | null = null): Markup {
  const { counterexample: example } = item
  return markup`<li>
    ${badge(item.verdict)} ${place} ${item.reason}
    ${example && markup`<div>Input: <code>@${example.function}(${example.args})</code> ${example.setting.join('; ')}</div>`}
  </li>`
}

export function noteItem({ label, text, stale }: ReportNote, place: Markup | null = null): Markup {
  return markup`<li>
    <b class="badge noted">${text ? 'note' : 'bookmark'}</b> ${place} <code class="muted">${label}</code>
    ${stale && markup`<span class="larger">out of date</span>`}
    <div class="written">${text}</div>
  </li>`
}

export function remarkItem(remark: ReportRemark): Markup {
  const { kind, origin, message } = remark
  return markup`<li>
    <b class="badge ${kind}">${kind ?? 'remark'}</b> ${message} <code class="muted">${origin} ${placeOf(remark)}</code>
  </li>`
}

export const itemList = (items: Markup[]): Markup | null =>
  items.length > 0 ? markup`<ul class="items">${items}</ul>` : null

export function table(titles: string[], rows: Markup[]): Markup {
  return markup`<table class="list"><thead><tr>${titles.map((title) => markup`<th>${title}</th>`)}</tr></thead>${rows}</table>`
}

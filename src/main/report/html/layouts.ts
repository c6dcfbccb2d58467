import { paddingOf, stretchesOf } from '../../../shared/display/byte-map'
import { counted, grouped } from '../../../shared/display/format'
import type { StructMap } from '../../../shared/model/inspection'
import { markup, type Markup } from './markup'
import { table } from './pieces'

const SERIES = 6

export function layoutSection(layouts: StructMap[]): Markup | null {
  if (layouts.length === 0) return null
  return markup`<section id="layouts" class="part page">
    <h2>Type layouts</h2>
    <div class="layouts">${layouts.map(layoutCard)}</div>
  </section>`
}

function layoutCard(map: StructMap): Markup {
  const stretches = stretchesOf(map)
  const fill = (field: number | null): string => (field === null ? 'padding' : `series-${(field % SERIES) + 1}`)
  const share = (bytes: number): string => `${((100 * bytes) / map.size).toFixed(2)}%`
  const bands = stretches.map(
    ({ field, offset, size }) =>
      markup`<rect class="${fill(field)}" x="${share(offset)}" width="${share(size)}" height="100%" />`,
  )
  const rows = stretches.map(
    ({ field, offset, size }) =>
      markup`<tr>
        <td><span class="swatch ${fill(field)}">${field}</span> ${field === null ? markup`<span class="larger">padding</span>` : markup`<code>${map.fields[field].type}</code>`}</td>
        <td class="figure">${grouped(offset)}</td>
        <td class="figure">${grouped(size)}</td>
      </tr>`,
  )
  return markup`<article class="layout box" tabindex="0">
    <h3><code>${map.type}</code></h3>
    <p class="muted">${counted(map.size, 'byte')}, aligned to ${map.align}, with ${grouped(paddingOf(map))} of padding</p>
    <svg aria-hidden="true">${bands}</svg>
    ${table(['Field', 'Offset', 'Size'], rows)}
  </article>`
}

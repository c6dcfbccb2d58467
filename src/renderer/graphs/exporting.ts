/** A whole scene as a file. Whatever a name holds, it stays text. */
import { clip } from '../../shared/display/fit-text'
import { rowsOf, textOf } from '../../shared/drawing/cards'
import { CHANGES, KINDS, strokeOf } from '../../shared/drawing/looks'
import type { PictureTheme } from '../../shared/drawing/pen'
import { drawSvg, inBatches, pageOf, paintAll } from '../../shared/drawing/picture'
import type { Scene } from '../../shared/drawing/scene'
import { canvasPen } from './pen'

/** What a canvas can hold, and a viewer can open. */
const PNG = { scale: 2, side: 16_000, pixels: 32e6 }

/** Lets the page draw whenever the work pauses. */
async function patiently<Result>(work: Generator<void, Result>): Promise<Result> {
  for (;;) {
    const next = work.next()
    if (next.done) return next.value
    await new Promise((resume) => setTimeout(resume))
  }
}

export async function pngOf(scene: Scene, theme: PictureTheme): Promise<Uint8Array<ArrayBuffer>> {
  const { x, y, width, height } = pageOf(scene)
  const scale = Math.min(PNG.scale, PNG.side / Math.max(width, height), Math.sqrt(PNG.pixels / (width * height)))
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
  const context = canvas.getContext('2d')!
  context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale)
  await patiently(paintAll(scene, canvasPen(context, theme), scale, theme))
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
}

export const svgOf = (scene: Scene, theme: PictureTheme): Promise<string> => patiently(drawSvg(scene, theme))

/** Graphviz refuses a very long string, and a very wide node. */
const DOT_COLUMNS = 200

/** Graphviz reads `\` and `&` as the starts of escapes. */
function quoted(lines: string[], ending = ''): string {
  const escaped = lines.map((line) => clip(line, DOT_COLUMNS).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;'))
  return `"${escaped.map((line) => line.replace(/\p{Cc}/gu, '\uFFFD') + ending).join('')}"`
}

export async function dotOf({ cards, groups, edges }: Scene, name: string): Promise<string> {
  const ids = new Map([...cards.keys(), ...groups.keys()].map((key, index) => [key, index]))
  const contents = new Map([undefined, ...groups.keys()].map((key) => [key, [] as string[]]))
  await patiently(
    inBatches([...cards.values()], (slice) => {
      for (const card of slice) {
        const { key, group, kind, change } = card.node
        const rows = rowsOf(card).map((row) => `${row.change ? CHANGES[row.change].mark : ' '} ${textOf(row)}`)
        const style = change === 'removed' ? ' style=dashed' : ''
        contents
          .get(group)!
          .push(
            `n${ids.get(key)} [label=${quoted([card.title, ...rows], '\\l')} tooltip="${KINDS[kind].name}"${style}]`,
          )
      }
    }),
  )
  for (const { key, group, title } of [...groups.values()].reverse())
    contents
      .get(group)!
      .push(`subgraph cluster${ids.get(key)} {\nlabel=${quoted([title])}\n${contents.get(key)!.join('\n')}\n}`)
  const links = edges.map(({ from, to, label, line, change }) => {
    const style = strokeOf({ line, change }).dash.length > 0 ? ' style=dashed' : ''
    const text = change ? `${CHANGES[change].mark} ${label}`.trim() : label
    return `n${ids.get(from)} -> n${ids.get(to)} [label=${quoted([text])}${style}]`
  })
  const head = [`digraph ${quoted([name])} {`, 'node [shape=box fontname=monospace]']
  return [...head, ...contents.get(undefined)!, ...links, '}\n'].join('\n')
}

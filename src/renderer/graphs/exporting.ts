/** A whole scene as a file. Whatever a name holds, it stays text. */
import type { Box, Point } from '../../shared/layout/geometry'
import { rowsOf, textOf } from './cards'
import { CHANGES, KINDS, STROKES, type Stroke } from './looks'
import { paintContents, paintFrames } from './painting'
import { canvasPen, type Pen, type Theme } from './pen'
import type { Scene } from './scene'

const MARGIN = 24
/** What a canvas can hold, and a viewer can open. */
const PNG = { scale: 2, side: 16_000, pixels: 32e6 }
const SLICE = 100

/** Lets the page draw between slices of a long list. */
async function inSlices<Item>(items: Item[], take: (slice: Item[]) => void): Promise<void> {
  for (let start = 0; start < items.length; start += SLICE) {
    take(items.slice(start, start + SLICE))
    await new Promise((resume) => setTimeout(resume))
  }
}

const pageOf = ({ width, height }: Scene): Box => ({
  x: -MARGIN,
  y: -MARGIN,
  width: width + 4 * MARGIN,
  height: height + 2 * MARGIN,
})

async function paintAll(scene: Scene, pen: Pen, zoom: number, { characterWidth }: Theme): Promise<void> {
  const sight = { pen, view: pageOf(scene), zoom, characterWidth }
  const [nobody, groups] = [{ cards: [], groups: [], edges: [] }, [...scene.groups.values()]]
  pen.box(sight.view, '--surface')
  paintFrames(sight, { ...nobody, groups })
  await inSlices(scene.edges, (edges) => paintFrames(sight, { ...nobody, edges }))
  paintContents(sight, { ...nobody, groups }, scene.labels)
  await inSlices([...scene.cards.values()], (cards) => {
    paintFrames(sight, { ...nobody, cards })
    paintContents(sight, { ...nobody, cards }, [])
  })
}

export async function pngOf(scene: Scene, theme: Theme): Promise<Uint8Array<ArrayBuffer>> {
  const { x, y, width, height } = pageOf(scene)
  const scale = Math.min(PNG.scale, PNG.side / Math.max(width, height), Math.sqrt(PNG.pixels / (width * height)))
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
  const context = canvas.getContext('2d')!
  context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale)
  await paintAll(scene, canvasPen(context, theme), scale, theme)
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
}

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\p{Cc}/gu, '\uFFFD')
    .toWellFormed()

export async function svgOf(scene: Scene, theme: Theme): Promise<string> {
  const short = (value: number): number => Math.round(value * 10) / 10
  const list = (points: Point[]): string => points.map(({ x, y }) => `${short(x)},${short(y)}`).join(' ')
  const stroked = ({ colour, width, dash }: Stroke): string =>
    ` stroke="${theme.colour(colour)}" stroke-width="${width}"${dash.length > 0 ? ` stroke-dasharray="${dash.join(' ')}"` : ''}`
  const parts: string[] = []
  const pen: Pen = {
    box({ x, y, width, height }, fill, stroke, radius = 0) {
      const place = `x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}" rx="${radius}"`
      parts.push(`<rect ${place} fill="${fill ? theme.colour(fill) : 'none'}"${stroke ? stroked(stroke) : ''}/>`)
    },
    line: (points, stroke) => parts.push(`<polyline points="${list(points)}" fill="none"${stroked(stroke)}/>`),
    polygon: (points, fill) => parts.push(`<polygon points="${list(points)}" fill="${theme.colour(fill)}"/>`),
    text({ x, y }, runs, size, bold) {
      const spans = runs.map(({ text, colour }) => `<tspan fill="${theme.colour(colour)}">${escaped(text)}</tspan>`)
      const font = `font-size="${size}"${bold ? ' font-weight="bold"' : ''}`
      parts.push(
        `<text x="${short(x)}" y="${short(y + size / 3)}" ${font} xml:space="preserve">${spans.join('')}</text>`,
      )
    },
  }
  await paintAll(scene, pen, 1, theme)
  const { x, y, width, height } = pageOf(scene)
  const page = `width="${short(width)}" height="${short(height)}" viewBox="${[x, y, width, height].map(short).join(' ')}"`
  return `<svg xmlns="http://www.w3.org/2000/svg" ${page} font-family="${escaped(theme.font)}">\n${parts.join('\n')}\n</svg>\n`
}

/** Graphviz reads `\` and `&` as the starts of escapes. */
const quoted = (lines: string[], ending = ''): string =>
  `"${lines.map((line) => line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;') + ending).join('')}"`

export async function dotOf({ cards, groups, edges }: Scene, name: string): Promise<string> {
  const ids = new Map([...cards.keys(), ...groups.keys()].map((key, index) => [key, index]))
  const contents = new Map([undefined, ...groups.keys()].map((key) => [key, [] as string[]]))
  await inSlices([...cards.values()], (slice) => {
    for (const card of slice) {
      const { key, group, kind, change } = card.node
      const rows = rowsOf(card).map((row) => `${row.change ? CHANGES[row.change].mark : ' '} ${textOf(row)}`)
      const style = change === 'removed' ? ' style=dashed' : ''
      contents
        .get(group)!
        .push(`n${ids.get(key)} [label=${quoted([card.title, ...rows], '\\l')} tooltip="${KINDS[kind].name}"${style}]`)
    }
  })
  for (const { key, group, title } of [...groups.values()].reverse())
    contents
      .get(group)!
      .push(`subgraph cluster${ids.get(key)} {\nlabel=${quoted([title])}\n${contents.get(key)!.join('\n')}\n}`)
  const links = edges.map(({ from, to, label, stroke }) => {
    const style = STROKES[stroke].dash.length > 0 ? ' style=dashed' : ''
    return `n${ids.get(from)} -> n${ids.get(to)} [label=${quoted([label])}${style}]`
  })
  const head = [`digraph ${quoted([name])} {`, 'node [shape=box fontname=monospace]']
  return [...head, ...contents.get(undefined)!, ...links, '}\n'].join('\n')
}

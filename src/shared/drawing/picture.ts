/** A whole scene on one page. The work yields now and then, so that its caller can let other work in. */
import type { Box, Point } from '../layout/geometry'
import type { Stroke } from './looks'
import { paintContents, paintFrames } from './painting'
import type { Pen, PictureTheme } from './pen'
import type { Scene } from './scene'

const MARGIN = 24
const SLICE = 100

export function* inBatches<Item>(items: Item[], take: (slice: Item[]) => void): Generator<void> {
  for (let start = 0; start < items.length; start += SLICE) {
    take(items.slice(start, start + SLICE))
    yield
  }
}

export const pageOf = ({ width, height }: Scene): Box => ({
  x: -MARGIN,
  y: -MARGIN,
  width: width + 4 * MARGIN,
  height: height + 2 * MARGIN,
})

export function* paintAll(scene: Scene, pen: Pen, zoom: number, { characterWidth }: PictureTheme): Generator<void> {
  const sight = { pen, view: pageOf(scene), zoom, characterWidth }
  const [nobody, groups] = [{ cards: [], groups: [], edges: [] }, [...scene.groups.values()]]
  pen.box(sight.view, '--surface')
  paintFrames(sight, { ...nobody, groups })
  yield* inBatches(scene.edges, (edges) => paintFrames(sight, { ...nobody, edges }))
  paintContents(sight, { ...nobody, groups }, scene.labels)
  yield* inBatches([...scene.cards.values()], (cards) => {
    paintFrames(sight, { ...nobody, cards })
    paintContents(sight, { ...nobody, cards }, [])
  })
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
const escaped = (text: string): string =>
  text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}]/gu, '\uFFFD')

export function* drawSvg(scene: Scene, theme: PictureTheme): Generator<void, string> {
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
  yield* paintAll(scene, pen, 1, theme)
  const { x, y, width, height } = pageOf(scene)
  const page = `width="${short(width)}" height="${short(height)}" viewBox="${[x, y, width, height].map(short).join(' ')}"`
  return `<svg xmlns="http://www.w3.org/2000/svg" ${page} font-family="${escaped(theme.font)}">\n${parts.join('\n')}\n</svg>\n`
}

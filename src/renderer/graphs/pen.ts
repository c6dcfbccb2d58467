/** Painting on a canvas, in the window's colours. */
import { FONT_SIZE } from '../../shared/drawing/cards'
import type { Colour, Stroke } from '../../shared/drawing/looks'
import type { Pen, PictureTheme } from '../../shared/drawing/pen'
import type { Point } from '../../shared/layout/geometry'

/** The window's tokens as they are now. */
export function currentTheme(): PictureTheme {
  const style = getComputedStyle(document.documentElement)
  const known = new Map<Colour, string>()
  const colour = (name: Colour): string =>
    known.get(name) ?? known.set(name, style.getPropertyValue(name).trim()).get(name)!
  const font = colour('--font-code').replaceAll("'", '"')
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  context.font = `${FONT_SIZE}px ${font}`
  return { colour, font, characterWidth: context.measureText('0').width }
}

export function canvasPen(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  theme: PictureTheme,
): Pen {
  let font = ''
  function trace(points: Point[]): void {
    context.beginPath()
    for (const { x, y } of points) context.lineTo(x, y)
  }
  function strokeWith({ colour, width, dash }: Stroke): void {
    context.strokeStyle = theme.colour(colour)
    context.lineWidth = width
    context.setLineDash(dash)
    context.stroke()
  }
  context.textBaseline = 'middle'
  return {
    box({ x, y, width, height }, fill, stroke, radius) {
      if (fill) context.fillStyle = theme.colour(fill)
      if (fill && !stroke && !radius) return context.fillRect(x, y, width, height)
      context.beginPath()
      context.roundRect(x, y, width, height, radius)
      if (fill) context.fill()
      if (stroke) strokeWith(stroke)
    },
    line(points, stroke) {
      trace(points)
      strokeWith(stroke)
    },
    polygon(points, fill) {
      trace(points)
      context.fillStyle = theme.colour(fill)
      context.fill()
    },
    text({ x, y }, runs, size, bold) {
      const wanted = `${bold ? 'bold ' : ''}${size}px ${theme.font}`
      if (font !== wanted) context.font = font = wanted
      for (const { text, colour } of runs) {
        context.fillStyle = theme.colour(colour)
        if (text !== ' ') context.fillText(text, x, y)
        x += (text.length * theme.characterWidth * size) / FONT_SIZE
      }
    },
  }
}

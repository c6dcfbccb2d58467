/** What a scene is painted with: on the screen and in a PNG by a canvas, and in an SVG by elements. */
import type { Box, Point } from '../layout/geometry'
import type { TextRun } from './cards'
import type { Colour, Stroke } from './looks'

export interface Pen {
  box(box: Box, fill: Colour | null, stroke?: Stroke | null, radius?: number): void
  line(points: Point[], stroke: Stroke): void
  polygon(points: Point[], fill: Colour): void
  /** `start` is the middle of its left side. */
  text(start: Point, runs: TextRun[], size: number, bold?: boolean): void
}

export interface PictureTheme {
  colour: (name: Colour) => string
  font: string
  /** At `FONT_SIZE`. */
  characterWidth: number
}

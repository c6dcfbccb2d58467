import type { Point, Size } from './geometry'

const PART_GAP = 32
const ASPECT = 1.5
/** The width grows in steps of this factor, so that a small edit seldom moves a part to another shelf. */
const WIDTH_STEP = 1.25

/** The top left corner of each box. Each in turn takes the highest, then leftmost, free place in a landscape page. */
export function pack(boxes: Size[]): Point[] {
  const padded = boxes.map(({ width, height }) => ({ width: width + PART_GAP, height: height + PART_GAP }))
  const area = padded.reduce((sum, { width, height }) => sum + width * height, 0)
  const wanted = padded.reduce((most, { width }) => Math.max(most, width), Math.sqrt(area * ASPECT))
  const pageWidth = WIDTH_STEP ** Math.ceil(Math.log(wanted) / Math.log(WIDTH_STEP))

  // The lower edge of what is placed so far, from left to right: each point holds until the next.
  let skyline: Point[] = [{ x: 0, y: 0 }]
  return padded.map(({ width, height }) => {
    let best = { x: 0, y: Infinity }
    skyline.forEach(({ x }, first) => {
      if (first > 0 && x + width > pageWidth) return
      let y = 0
      for (let next = first; next < skyline.length && skyline[next].x < x + width; next++)
        y = Math.max(y, skyline[next].y)
      if (y < best.y) best = { x, y }
    })
    const right = best.x + width
    skyline = [
      ...skyline.filter(({ x }) => x < best.x),
      { x: best.x, y: best.y + height },
      { x: right, y: skyline.findLast(({ x }) => x <= right)!.y },
      ...skyline.filter(({ x }) => x > right),
    ]
    return best
  })
}

/** Finds the few things that matter in a large scene: those in view, and the one under the pointer. */
import { badgesOf, rowIndexAt, type PlacedCard, type CardRow } from '../../shared/drawing/cards'
import { headingBox, type Cast, type PlacedGroup, type Scene } from '../../shared/drawing/scene'
import { clamp, overlap, type Box, type Point } from '../../shared/layout/geometry'
import type { GraphSide } from '../../shared/model/graph'

/** What touches `region`. Of edges that run together all through it, one serves. */
export function castIn(scene: Scene, region: Box): Cast {
  const [right, bottom] = [region.x + region.width, region.y + region.height]
  /** By stroke and place: how far each upright or level line is drawn already. */
  const drawn = new Map<string, [number, number]>()
  function isNew(line: string, from: number, to: number): boolean {
    const [least, most] = [Math.min(from, to), Math.max(from, to)]
    const known = drawn.get(line)
    if (known && known[0] <= least && most <= known[1]) return false
    const joins = known && known[0] <= most && least <= known[1]
    drawn.set(line, joins ? [Math.min(least, known[0]), Math.max(most, known[1])] : [least, most])
    return true
  }
  const edges = scene.edges.filter(({ points, line, change }) => {
    const stroke = `${line} ${change}`
    let adds = false
    for (let index = 1; index < points.length; index++) {
      const [a, b] = [points[index - 1], points[index]]
      if (Math.max(a.x, b.x) < region.x || Math.min(a.x, b.x) > right) continue
      if (Math.max(a.y, b.y) < region.y || Math.min(a.y, b.y) > bottom) continue
      const isFresh =
        a.x === b.x
          ? isNew(`${stroke} x ${Math.round(a.x)}`, clamp(a.y, region.y, bottom), clamp(b.y, region.y, bottom))
          : isNew(`${stroke} y ${Math.round(a.y)}`, clamp(a.x, region.x, right), clamp(b.x, region.x, right))
      adds ||= isFresh
    }
    return adds
  })
  const touches = (box: Box): boolean => overlap(box, region)
  return { cards: [...scene.cards.values()].filter(touches), groups: [...scene.groups.values()].filter(touches), edges }
}

export type Hit = { card: PlacedCard; row?: CardRow; badge?: GraphSide } | { card?: undefined; group: PlacedGroup }

/** `cast` is what is in `view`. Rows and badges count only if they are drawn, which is `inDetail`. */
export function hitAt({ cards, groups }: Cast, point: Point, view: Box, inDetail: boolean): Hit | null {
  const holds = (box: Box): boolean => overlap(box, { ...point, width: 0, height: 0 })
  for (const card of inDetail ? cards : []) {
    const badge = badgesOf(card).find(holds)
    if (badge) return { card, badge: badge.side }
  }
  const card = cards.find(holds)
  if (card) {
    const index = inDetail ? rowIndexAt(card, point.y) : -1
    return { card, row: index >= 0 && index < card.rows.count ? card.rows.at(index) : undefined }
  }
  const group = groups.find((each) => holds(headingBox(each, view)))
  return group ? { group } : null
}

/** What other features draw on the selected function's code. */
import type { Position } from '../../shared/api'
import { blameGutter } from '../blame/gutter'
import { markNotes } from '../notes/marks'
import { runMarks } from '../run/annotator'
import { markSourceLine } from '../source/marks.svelte'
import type { Annotations } from './annotations'

/**
 * Called once as the view starts, so it may make a `query`. `shown` is the position of the code on screen. It gives a
 * reactive function of what to draw.
 */
export type Annotator = (shown: () => Position | null) => () => Annotations

/** Their gutters stand in this order, left of the line numbers. */
export const ANNOTATORS: Annotator[] = [markNotes, blameGutter, markSourceLine, runMarks]

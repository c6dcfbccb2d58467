/** What other features add to the inspector, in order. Each draws a `Section`, or nothing. */
import type { Component } from 'svelte'
import type { Position, Target } from '../../shared/api'
import History from '../blame/History.svelte'

export interface SectionProps {
  at: Position
  target: Target
}

export const SECTIONS: Component<SectionProps>[] = [History]

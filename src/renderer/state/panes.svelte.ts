export const VIEWS = ['Code', 'Diff', 'Use-def', 'Types', 'Metadata', 'Frame'] as const
export type View = (typeof VIEWS)[number]

/** What the panes show, apart from the selection. */
class Panes {
  view = $state<View>('Code')
}

export const panes = new Panes()

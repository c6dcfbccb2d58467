/** The tabs of the main pane and of the lower one, in order. Each loads when it is first shown. */
import type { Component } from 'svelte'
import { notes } from '../notes/notes.svelte'
import { recorded } from '../record/recorded.svelte'
import { breakpoints } from '../state/breakpoints.svelte'
import { status } from '../state/status.svelte'
import { verdicts } from '../verdicts/verdicts.svelte'

export interface Tab {
  load: () => Promise<{ default: Component }>
  /** Reactive. Drawn after the name unless it is 0. */
  count?: () => number | undefined
  /** Reactive. While it is false, the tab is there only if it is the chosen one. */
  when?: () => boolean
}

const views = {
  Code: { load: () => import('../code/CodeView.svelte') },
  Diff: { load: () => import('../diff/DiffView.svelte') },
  CFG: { load: () => import('../graphs/FlowGraph.svelte') },
  'Use-def': { load: () => import('../graphs/UseDefGraph.svelte') },
  Types: { load: () => import('../graphs/TypeGraph.svelte') },
  Calls: { load: () => import('../graphs/CallGraph.svelte') },
  Metadata: { load: () => import('../graphs/MetadataGraph.svelte') },
  Frame: { load: () => import('../inspector/FrameView.svelte') },
  Compare: { load: () => import('../compare/CompareView.svelte') },
  Overview: { load: () => import('../overview/OverviewView.svelte') },
  Verdict: { load: () => import('../verdicts/VerdictView.svelte'), when: () => verdicts.hasInquiry },
}

const dockTabs = {
  Debugger: { load: () => import('../pass-debugger/DebuggerPane.svelte') },
  Breakpoints: { load: () => import('../pass-debugger/BreakpointsPane.svelte'), count: () => breakpoints.all.length },
  Run: { load: () => import('../run/RunPane.svelte') },
  Problems: { load: () => import('../problems/ProblemsPane.svelte'), count: () => status.document?.problemCount },
  Remarks: {
    load: () => import('../remarks/RemarksPane.svelte'),
    count: () => recorded.listedRemarkCount,
    when: () => recorded.facts !== null || recorded.remarkCount > 0,
  },
  Output: { load: () => import('../record/OutputPane.svelte'), when: () => recorded.facts !== null },
  Search: { load: () => import('../search/SearchPane.svelte') },
  Source: { load: () => import('../source/SourcePane.svelte') },
  Find: { load: () => import('../find/FindPane.svelte') },
  Notes: {
    load: () => import('../notes/NotesPane.svelte'),
    count: () => notes.all.length,
    when: () => notes.all.length > 0,
  },
}

export type ViewName = keyof typeof views
export type DockTabName = keyof typeof dockTabs

export const VIEWS: Record<ViewName, Tab> = views
export const DOCK_TABS: Record<DockTabName, Tab> = dockTabs

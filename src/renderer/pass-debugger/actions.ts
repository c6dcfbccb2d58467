import type { StepRow } from '../../shared/model/timeline'
import { breakpointOn, breakpoints } from '../state/breakpoints.svelte'
import { latestOnly } from '../state/latest'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { selection } from '../state/selection.svelte'
import { rowAt } from '../state/stages'
import { status } from '../state/status.svelte'
import { showStep } from '../timeline/actions'
import { listing } from '../timeline/listing.svelte'
import { isInput } from '../../shared/display/step-outcome'
import { stopAfter, type Direction, type Move, type Stop } from './moves'

/** Where a move leads, if the page can tell: only the engine knows the whole run, and what a filter lets through. */
function destination(move: Move, steps: StepRow[]): Stop | null {
  if (!selection.position || !rowAt(steps, selection.position.step)) return null
  return stopAfter(listing.isPlain ? move : { ...move, onward: null }, steps, selection.position)
}

/** Whether the function that was chosen, or its steps, are still on their way. */
const isArriving = (): boolean => selection.opening !== null || (selection.position !== null && !pipeline.current)

export function canTake(move: Move): boolean {
  if (isArriving()) return true
  return (
    destination(move, pipeline.steps) !== null ||
    (selection.position !== null && !listing.isPlain && move.onward !== null)
  )
}

const submit = latestOnly()

export function take(move: Move): void {
  if (!isArriving()) return takeAmong(pipeline.steps, move)
  submit(() =>
    messages.attempt(async () => {
      while (selection.opening) await selection.opening
      const name = selection.position?.function
      if (name === undefined) return
      const steps = await window.irscope.timeline({ function: name })
      if (name === selection.position?.function) takeAmong(steps, move)
    }),
  )
}

function takeAmong(steps: StepRow[], move: Move): void {
  const stop = destination(move, steps)
  if (!stop) return move.onward && !listing.isPlain ? takeListedStep(move.onward) : undefined
  if (stop.rewrite === null) selection.step(stop.step)
  else showRewrite(stop.step, stop.rewrite)
}

function takeListedStep(direction: Direction): void {
  submit(() =>
    messages.attempt(async () => {
      const step = selection.position?.step ?? 0
      const found = await window.irscope.nextStep({ ...listing.filter, step, direction, eventful: true })
      if (found) showStep(found.step, listing.wholeRun ? found.function : null)
    }),
  )
}

export function showRewrite(step: number, rewrite: number): void {
  if (selection.position?.rewrite === null) showDebugger()
  selection.step(step, rewrite)
}

/** A graph stays, since it follows the rewrites too. */
function showDebugger(): void {
  if (panes.view === 'Code') panes.view = 'Diff'
  panes.showDock('Debugger')
}

export function toggleBreakpoint(on: 'pass' | 'rule', name: string): void {
  breakpoints.toggle(breakpointOn(on, name), name)
}

/** Finding the rule takes a moment, and a Continue that comes meanwhile waits for it. */
let toggling = Promise.resolve()

/** On the rule of the current rewrite, or else on the pass of the current step. */
export function toggleBreakpointHere(): void {
  toggling = messages.attempt(async () => {
    const at = selection.position
    const rewrite = at && at.rewrite !== null ? await window.irscope.rewrite(at) : null
    if (rewrite) toggleBreakpoint('rule', rewrite.rule)
    else if (pipeline.current && !isInput(pipeline.current)) toggleBreakpoint('pass', pipeline.current.pass)
  })
}

export function continueTo(direction: Direction): void {
  submit(() =>
    messages.attempt(async () => {
      await toggling
      const from = selection.position
      if (!from) return
      if (breakpoints.enabled.length === 0) {
        panes.showDock('Breakpoints')
        return messages.say('No breakpoint is set. Add one, then continue.')
      }
      const found = await window.irscope.findBreak({ from, breakpoints: breakpoints.enabled, direction })
      if (!found) {
        const where = direction === 'forward' ? 'after' : 'before'
        return messages.say(`No breakpoint is hit ${where} this point${status.job ? ' in the steps made so far' : ''}.`)
      }
      selection.go(found)
      showDebugger()
    }),
  )
}

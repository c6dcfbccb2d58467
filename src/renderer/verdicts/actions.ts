import type { CheckedStep, CulpritSearch } from '../../shared/api/verdicts'
import { messageOf } from '../../shared/message-of'
import type { CulpritResult } from '../../shared/model/culprit'
import { fetchDumps, mayRerun, withConsent } from '../record/fetching.svelte'
import { recorded } from '../record/recorded.svelte'
import { runs } from '../run/runs.svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import { showNumberedStep } from '../timeline/actions'
import { listing } from '../timeline/listing.svelte'
import { verdicts } from './verdicts.svelte'

/** Without consent to run the command, a step is judged on the dumps that are there. */
export const checkStep = (step: CheckedStep): Promise<void> =>
  messages.attempt(async () => {
    panes.showDock('Debugger')
    await mayRerun()
    await verdicts.step.run(() => window.irscope.checkStep(step))
  })

/** In an outline, it is not known which steps changed anything until their dumps are there. */
export const checkSteps = (): Promise<void> =>
  messages.attempt(async () => {
    const name = listing.filter.function
    if (name === null ? recorded.isOutline : recorded.lacks(name)) {
      if (!(await fetchDumps(name === null ? { filter: '' } : { names: [name] }))) return
    } else await mayRerun()
    await verdicts.steps.run(() => window.irscope.checkSteps({ function: name }))
  })

export function showNextRefuted(): void {
  const refuted = verdicts.marks.filter(({ verdict }) => verdict === 'refuted')
  const next = refuted.find(({ step }) => step > (selection.position?.step ?? 0)) ?? refuted[0]
  showNumberedStep(next.step)
  panes.showDock('Debugger')
}

/** Does it in the Verdict view, which shows the progress, and why it fails. */
async function inquire(work: () => Promise<unknown>): Promise<void> {
  panes.view = 'Verdict'
  verdicts.error = null
  try {
    await verdicts.search.run(work)
  } catch (error) {
    verdicts.error = messageOf(error)
  }
}

async function startSides(): Promise<void> {
  // A search takes a while, and the user may have gone on to something else.
  if (panes.view !== 'Verdict') return messages.say('The search has ended. Its result is under Verdict.')
  const { culprit } = await window.irscope.inquiry()
  if (!culprit?.counterexample) return
  const name = culprit.unit ?? culprit.divergence?.after.function
  if (name !== undefined && recorded.lacks(name)) await fetchDumps({ names: [name] })
  await runs.start(() => verdicts.search.run(() => window.irscope.openSides()))
  verdicts.tab = 'Side by side'
  panes.showDock('Run')
}

function search(find: () => Promise<boolean>): Promise<void> {
  return inquire(async () => {
    if (!(await withConsent(find))) return
    if (runs.isPair) await runs.end()
    await startSides()
  })
}

export const findCulprit = (asked: CulpritSearch, test = ''): Promise<void> =>
  search(() => (test ? window.irscope.findCulpritByTest({ ...asked, test }) : window.irscope.findCulprit(asked)))

export const accuseStep = (step: CheckedStep): Promise<void> =>
  search(() => mayRerun().then(() => window.irscope.accuseStep(step)))

export const openSides = (): Promise<void> => inquire(() => mayRerun().then(startSides))

export const reduce = (fault: 'culprit' | 'crash'): Promise<void> =>
  inquire(async () => {
    if (await withConsent(() => window.irscope.reduce(fault))) verdicts.tab = 'Reduced test'
  })

export function showCulpritStep({ step, unit, rewrite, divergence }: CulpritResult): void {
  if (step === null) return
  const name = rewrite?.function ?? unit ?? verdicts.partings.at(1)?.function ?? divergence?.after.function
  if (name) selection.go({ function: name, step, rewrite: rewrite?.index ?? null })
  else showNumberedStep(step)
  panes.view = 'Diff'
}

/** Runs the input on which the program has undefined behaviour before any pass. */
export const runSource = (name: string, args: string): Promise<void> =>
  messages.attempt(async () => {
    const [{ step }] = await window.irscope.timeline({ function: name })
    await runs.start(() => window.irscope.runStart({ at: { function: name, step, rewrite: null }, args, limits: {} }))
    panes.view = 'Code'
    panes.showDock('Run')
    await runs.current.move('resume')
  })

/** Takes the user back to where they were: after a reload, and when they open a file again. */
import { untrack } from 'svelte'
import * as v from 'valibot'
import type { Position } from '../../shared/api'
import type { OpenDocument, StepRow } from '../../shared/model/timeline'
import type { Sample } from '../../shared/samples'
import { recorded } from '../record/recorded.svelte'
import { app } from '../state/app.svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { selection } from '../state/selection.svelte'
import { rowAt } from '../state/stages'
import { status } from '../state/status.svelte'
import { recall, store } from '../state/stored.svelte'
import { verdicts } from '../verdicts/verdicts.svelte'
import { findLocal, localName, landmarkSchema, stepOf, type Landmark } from './landmark'
import { VIEWS, type ViewName } from './tabs'

const REMEMBERED_FILES = 50
const PAUSE_MS = 400

const storedPlaces = (): [string, Landmark][] => recall('places', v.array(v.tuple([v.string(), landmarkSchema])), [])

/** What the next document takes over, if it is the file that ends so. */
let handed:
  | { file: string; story?: string; place: Landmark | null; run?: Pick<OpenDocument, 'pipeline' | 'overrideOptnone'> }
  | undefined
/** The place that is still to be reached, and where the user waits for it. */
let awaited = $state.raw<{ place: Landmark; from: Position } | null>(null)

export const isResuming = (): boolean => awaited !== null

export const forgetPlaces = (): void => store('places', [])

export function openSample({ file, pass = 'input', local, story, ...sample }: Sample): Promise<void> {
  const place = { ...sample, pass, stage: null, turn: null, rewrite: null, line: null, target: local ?? null }
  handed = { file, story, place: { ...place, isLocal: true } }
  return messages.attempt(() => window.irscope.openSample(file))
}

export function reload(): Promise<void> {
  return messages.attempt(async () => {
    const { document } = status
    if (document) handed = { file: document.path, place: await currentPlace(), run: document }
    await window.irscope.reload()
  })
}

/** What the user has made, and a new timeline would lose, or null. */
export function atStake({ unsavedNotes, pipeline }: OpenDocument): string | null {
  if (unsavedNotes) return 'your unsaved notes'
  return pipeline.includes('replace') ? 'your what-if' : null
}

/** A reload goes back to the built-in passes. */
export const lostByReload = (document: OpenDocument): string | null =>
  atStake(document) ?? (recorded.facts && !document.savedAs ? 'the steps that the real tool made' : null)

async function currentPlace(): Promise<Landmark | null> {
  const { position: at, target } = selection
  if (awaited) return awaited.place
  if (!at) return null
  // The page's own list can lag behind a pipeline that has just run.
  const steps = await window.irscope.timeline(at)
  const current = rowAt(steps, at.step)
  if (!current) return null
  const local = typeof target === 'number' ? localName(await window.irscope.code(at), target) : null
  return {
    function: at.function,
    pass: current.pass,
    stage: current.stage,
    turn: steps.filter(({ pass }) => pass === current.pass).indexOf(current),
    rewrite: at.rewrite,
    target: local ?? (typeof target === 'string' ? target : null),
    isLocal: local !== null,
    line: selection.text?.step === 0 ? selection.text.line : null,
    view: panes.view,
  }
}

/** Selects the first place in a document that has just opened, and remembers later ones while the caller lives. */
export function resume(document: OpenDocument): void {
  const { path, firstFunction } = document
  const given = handed && path.endsWith(handed.file) ? handed : undefined
  const place = given?.place ?? storedPlaces().find(([file]) => file === path)?.[1]
  handed = undefined
  verdicts.story = given?.story ?? null
  const inputOf = (name: string | null): Position | null =>
    name === null ? null : { function: name, step: 0, rewrite: null }
  const from = inputOf(place?.function ?? firstFunction)
  selection.restart({ position: from, target: null, text: place?.line ? { step: 0, line: place.line } : undefined })
  awaited = place && from ? { place, from } : null

  void messages.attempt(async () => {
    if (given?.run) await runAgain(given.run, document)
    if (!place) return
    if ((await window.irscope.functionIndex({ filter: '', name: place.function })) === null) {
      awaited = null
      return selection.restart({ position: inputOf(firstFunction), target: null })
    }
    if (Object.hasOwn(VIEWS, place.view)) panes.view = place.view as ViewName
  })

  $effect(() => {
    if (!awaited) return
    const { place, from } = awaited
    if (selection.position !== from || selection.target !== null) return void (awaited = null)
    if (!pipeline.current) return
    void status.revision
    const isFinal = !status.job
    untrack(() => window.irscope.timeline(from).then((steps) => arrive(place, steps, isFinal), messages.fail))
  })

  $effect(() => {
    void [selection.position, selection.target, pipeline.current, panes.view, selection.text]
    const timer = setTimeout(() => void remember(path).catch(() => {}), PAUSE_MS)
    return () => clearTimeout(timer)
  })

  // The app's state also changes when a recording is saved, which must not start a reload.
  const isChanged = $derived(app.state.changedOnDisk)
  $effect(() => {
    if (isChanged) untrack(() => status.document && !lostByReload(status.document) && reload())
  })
}

async function remember(path: string): Promise<void> {
  const place = await currentPlace()
  const others = storedPlaces().filter(([other]) => other !== path)
  if (place && status.document?.path === path) store('places', [[path, place], ...others].slice(0, REMEMBERED_FILES))
}

async function runAgain(old: Pick<OpenDocument, 'pipeline' | 'overrideOptnone'>, now: OpenDocument): Promise<void> {
  const passes = old.pipeline.filter((pass) => pass !== 'replace')
  const isSame = passes.join() === now.pipeline.join() && !old.overrideOptnone
  if (isSame || passes.length === 0 || now.savedAs || now.cannotOptimize) return
  await window.irscope.run({ keep: 0, passes, overrideOptnone: old.overrideOptnone })
}

async function arrive(place: Landmark, steps: StepRow[], isFinal: boolean): Promise<void> {
  const row = stepOf(place, steps, isFinal)
  if (!row || awaited?.place !== place) return
  const rewrite = place.rewrite !== null && place.rewrite < row.rewriteCount ? place.rewrite : null
  const position = { function: place.function, step: row.step, rewrite }
  const { target: name, isLocal } = place
  const target = name !== null && isLocal ? findLocal(await window.irscope.code(position), name) : name
  if (awaited?.place !== place) return
  awaited = null
  selection.restart({ position, target, text: selection.text })
}

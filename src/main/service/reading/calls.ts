import type { EngineApi } from '../../../shared/api'
import type { noteCalls } from '../../../shared/api/notes'
import type { readingCalls } from '../../../shared/api/reading'
import { demangle } from '../demangle'
import type { Document } from '../document'
import { inSlices, type Work } from '../work'
import { describe } from './describe'

interface Host {
  document(): Document
  /** Rises when steps are discarded. */
  generation(): number
  isBusy(): boolean
  announce(): void
}

/** The answers to the calls for reading and for notes. A long one lets other queries in. */
export function readingHandlers(host: Host): Pick<EngineApi, keyof typeof readingCalls | keyof typeof noteCalls> {
  const { document, generation, announce } = host

  async function answer<Result>(work: Work<Result>): Promise<Result> {
    const asked = { document: document(), generation: generation() }
    const done = await inSlices(work, () => document() === asked.document && generation() === asked.generation)
    if (!done) throw new Error('The steps changed meanwhile. Ask again.')
    return done.result
  }

  return {
    demangle: (names) => names.map(demangle),
    describe({ at, target, before }) {
      const { views, history } = document()
      const place = before ? history.previous(history.clamp(at)) : at
      return views.exist(place) ? describe(views.at(place), target) : null
    },
    prepareModule: ({ at, metadata }) => answer(document().views.prepareWhole(at, metadata)),
    source: ({ step, offset, limit }) => answer(document().reading.source(step, offset, limit)),
    definition: ({ at, name, asText }) => answer(document().reading.definition(at, name, asText)),
    uses: ({ at, name }) => answer(document().reading.uses(at, name)),
    findText: ({ at, text }) => answer(document().reading.find(at, text)),
    locate: (place) => answer(document().reading.locate(place, place.local)),
    symbols: (query) => answer(document().reading.symbols(query)),
    overview: () => answer(document().reading.overview(host.isBusy())),

    notes: () => document().notes.list(),
    addNote({ at, local, text }) {
      document().notes.add(at, local, text)
      announce()
    },
    editNote({ id, text }) {
      document().notes.table.edit(id, text)
      announce()
    },
    removeNote(id) {
      document().notes.table.remove(id)
      announce()
    },
  }
}

/** What the page can ask about reports without naming a file. */
import type { EngineApi } from '../../../shared/api'
import type { reportCalls } from '../../../shared/api/report'
import { extractFunction } from '../../ir/extract'
import { htmlReport } from '../../report/html/page'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import type { Document } from '../document'
import type { History } from '../history/history'
import { moduleText } from '../history/module-text'
import { textAfter } from '../history/step-text'
import { finish, inSlices } from '../work'
import { makeReport } from './make'

/** In characters. More would slow the dialog. */
const LONGEST_PREVIEW = { page: 1_000_000, text: 100_000 }

export function reportHandlers(host: {
  document(): Document
  /** Differs once the document or its steps have been replaced. */
  generation(): unknown
}): Pick<EngineApi, keyof typeof reportCalls> {
  let latest = 0
  return {
    async previewReport(options) {
      const turn = ++latest
      if (!options) return null
      const generation = host.generation()
      const made = await inSlices(
        makeReport(host.document(), options),
        () => turn === latest && generation === host.generation(),
      )
      if (!made) return null
      const { report, text: written, summary } = made.result
      const isPage = options.format === 'html' || options.format === 'pdf'
      const text = isPage ? htmlReport(report, 'preview') : written
      const longest = LONGEST_PREVIEW[isPage ? 'page' : 'text']
      return { ...summary, text: text.slice(0, longest), isCut: text.length > longest }
    },
    functionFile: (at) => new Uint8Array(functionFile(host.document().history, at.function, at.step)),
  }
}

function functionFile(history: History, name: string, step: number): Buffer {
  const { read } = history
  const whole = read.module().damaged ? null : history.moduleStep(name, step)
  const module = whole === null ? null : parseModule(finish(moduleText(read, whole))).module
  const global = module?.findGlobal(read.part(history.part(name)).name)
  if (!module || !global) return finish(textAfter(history, String(step), name))
  extractFunction(module, global)
  return printModule(module)
}

import type { ReportOptions } from '../../shared/api/report'
import { messageOf } from '../../shared/message-of'
import type { ReportFormat, ReportPreview } from '../../shared/model/report'
import { status } from '../state/status.svelte'

/** Typing is not worth a report for each key. */
const REST_MS = 150

/** The report that the options would give. Make it while a component starts. */
export class Preview {
  /** The last one made, which stays in view until the next is there. */
  shown = $state.raw<(ReportPreview & { format: ReportFormat }) | null>(null)
  error = $state<string | null>(null)
  /** Whether `shown` is what would be written now. */
  isCurrent = $state(false)

  /** Null options ask for nothing. Unlike a `query`, a new request stops the one before it. */
  constructor(options: () => ReportOptions | null) {
    const request = $derived(JSON.stringify([status.job ? null : options(), status.generation]))
    $effect(() => {
      const [asked] = JSON.parse(request) as [ReportOptions | null]
      let isWanted = true
      const ask = async (options: ReportOptions): Promise<void> => {
        try {
          const made = await window.irscope.previewReport(options)
          if (!made || !isWanted) return
          this.shown = { ...made, format: options.format }
          this.isCurrent = true
        } catch (error) {
          if (isWanted) this.error = messageOf(error)
        }
      }
      this.isCurrent = false
      this.error = null
      const timer = setTimeout(() => asked && void ask(asked), REST_MS)
      return () => {
        isWanted = false
        clearTimeout(timer)
        // It fails only if the engine has gone, and the work with it.
        window.irscope.previewReport(null).catch(() => {})
      }
    })
  }
}

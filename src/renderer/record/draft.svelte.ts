import type { CompileEntry } from '../../shared/api/recording-app'

/** What the Record dialog holds. It stays from one use to the next, since a command is often run again, a little changed. */
class Draft {
  command = $state('')
  folder = $state('')
  functions = $state('')
  entries = $state.raw<CompileEntry[] | null>(null)
}

export const draft = new Draft()

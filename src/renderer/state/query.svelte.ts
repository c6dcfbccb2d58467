import { untrack } from 'svelte'
import { messageOf } from '../../shared/message-of'
import { latestOnly } from './latest'
import { status } from './status.svelte'

export interface Query<Argument, Result> {
  /** The newest answer. It stays until the next one arrives, and is undefined before the first or after an error. */
  readonly value: Result | undefined
  /** What `value` is the answer to. */
  readonly argument: Argument | undefined
  readonly error: string | null
}

/**
 * Keeps an answer up to date with `argument`, where null means "nothing to ask". At most one request is in flight, so
 * holding a key builds no queue. It asks again when steps are discarded and, if `live`, whenever lists may have grown.
 * A costly query gives as `live` a revision of its own, which rises less often.
 * Call it while a component starts: `const code = query(() => selection.position, (at) => window.irscope.code(at))`.
 */
export function query<Argument, Result>(
  argument: () => Argument | null,
  ask: (argument: Argument) => Promise<Result>,
  { live = false }: { live?: boolean | (() => number) } = {},
): Query<Argument, Result> {
  const empty = { value: undefined, argument: undefined, error: null }
  let answer = $state.raw<Query<Argument, Result>>(empty)
  const submit = latestOnly()
  const revision = typeof live === 'function' ? live : (): unknown => live && status.revision
  // As text, an equal argument asks nothing new, and the copy parsed from it holds no proxy that the bridge would refuse.
  const request = $derived(JSON.stringify([argument(), status.generation, revision()]))

  async function refresh(asked: string): Promise<void> {
    const [argument] = JSON.parse(asked) as [Argument | null]
    try {
      answer = argument === null ? empty : { value: await ask(argument), argument, error: null }
    } catch (error) {
      if (asked === newest) answer = { ...empty, error: messageOf(error) }
    }
  }

  let newest = ''
  $effect(() => {
    const asked = (newest = request)
    untrack(() => submit(() => refresh(asked)))
  })

  return {
    get value() {
      return answer.value
    },
    get argument() {
      return answer.argument
    },
    get error() {
      return answer.error
    },
  }
}

import type { Target } from '../../shared/api'
import { latestOnly } from './latest'
import { messages } from './messages.svelte'
import { selection } from './selection.svelte'
import { counterpart } from './stages'

const submit = latestOnly()

/** Shows another function at the same stage of the pipeline. */
export function openFunction(name: string, target?: Target | null): void {
  submit(() => {
    const opened = messages.attempt(async () => {
      const from = selection.position
      if (from?.function === name) return selection.go(from, target)
      let step = 0
      if (from?.step) {
        const [here, there] = await Promise.all([
          window.irscope.timeline({ function: from.function }),
          window.irscope.timeline({ function: name }),
        ])
        step = counterpart(here, from.step, there)
      }
      selection.go({ function: name, step, rewrite: null }, target)
    })
    return (selection.opening = opened.finally(() => (selection.opening = null)))
  })
}

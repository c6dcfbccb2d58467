<!-- Explains the token that the pointer rests on, as the Code tab does. -->
<script lang="ts">
  import type { Description } from '../../shared/api/reading'
  import Hover from '../code/Hover.svelte'

  const REST_MS = 300

  let shown = $state.raw<{ description: Description; beside: DOMRect } | null>(null)
  let timer: ReturnType<typeof setTimeout> | undefined

  export function hide(): void {
    clearTimeout(timer)
    timer = undefined
    shown = null
  }

  export function show(element: Element, describe: () => Promise<Description | null>): void {
    hide()
    const own = (timer = setTimeout(async () => {
      const description = await describe()
      if (description && timer === own && element.isConnected)
        shown = { description, beside: element.getBoundingClientRect() }
    }, REST_MS))
  }
</script>

<svelte:window onkeydowncapture={hide} onpointerdown={hide} onwheel={hide} />

{#if shown}
  {const { left, right, top, bottom } = $derived(shown.beside)}
  {const isRight = $derived(left > innerWidth / 2)}
  {const isLow = $derived(top > innerHeight / 2)}
  <div
    style:left={isRight ? null : `${left}px`}
    style:right={isRight ? `${innerWidth - right}px` : null}
    style:top={isLow ? null : `${bottom}px`}
    style:bottom={isLow ? `${innerHeight - top}px` : null}
    {@attach (element) => element.showPopover()}
    popover="manual"
  >
    <Hover {...shown.description} />
  </div>
{/if}

<style>
  div {
    inset: auto;
    max-height: 48vh;
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-panel);
    box-shadow: var(--shadow);
    color: inherit;
    pointer-events: none;
  }
</style>

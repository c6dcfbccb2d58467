<!-- What can be done with a value: break where it changes, and try out a replacement. -->
<script lang="ts">
  import type { Breakpoint, Position, Target } from '../../shared/api'
  import { messageOf } from '../../shared/message-of'
  import type { Inspection } from '../../shared/model/inspection'
  import { canRun, mayDropWhatIfs } from '../pipeline/actions.svelte'
  import { breakpoints } from '../state/breakpoints.svelte'
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'

  const { inspection, at, target }: { inspection: Inspection; at: Position; target: Target } = $props()

  const breakpoint = $derived<Breakpoint | null>(
    typeof target === 'number' ? { on: 'value', function: at.function, id: target } : null,
  )
  const replaceable = $derived(
    canRun() &&
      ['argument', 'instruction', 'global'].includes(inspection.kind) &&
      inspection.useCount > 0 &&
      selection.position !== null,
  )

  let open = $state(false)
  let replacement = $state('')
  let waiting = $state(false)
  let refusal = $state<string | null>(null)

  async function replace(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (!(await mayDropWhatIfs((pipeline.current?.stage ?? -1) + 1))) return
    waiting = true
    try {
      selection.go(await window.irscope.replaceUses({ at, target, replacement: replacement.trim() }))
      open = false
      if (panes.view === 'Code') panes.view = 'Diff'
    } catch (error) {
      refusal = messageOf(error)
    }
    waiting = false
  }

  function toggle(): void {
    open = !open
    refusal = null
  }
</script>

{#if breakpoint || replaceable}
  <div class="actions">
    {#if breakpoint}
      <button
        aria-pressed={breakpoints.has(breakpoint)}
        title="Continue (F5) stops where this value changes"
        onclick={() => breakpoints.toggle(breakpoint, inspection.title)}
      >
        {breakpoints.has(breakpoint) ? '●' : '○'} Break on change
      </button>
    {/if}
    {#if replaceable}<button aria-expanded={open} onclick={toggle}>Replace all uses with…</button>{/if}
  </div>
{/if}

{#if open && replaceable}
  <form class="actions" onsubmit={replace}>
    <input
      class="mono grow"
      aria-label="Replacement"
      aria-invalid={refusal !== null}
      placeholder="%y, 7, poison, @g"
      bind:value={replacement}
      oninput={() => (refusal = null)}
      onkeydown={({ key }) => key === 'Escape' && toggle()}
      {@attach (input) => input.focus()}
    />
    <button class="primary" disabled={waiting || replacement.trim() === ''}>Replace</button>
    {#if refusal === null}
      <p class="muted">Adds a what-if step here and reruns the later passes. The file is not changed.</p>
    {:else}
      <p role="alert">{refusal}</p>
    {/if}
  </form>
{/if}

<style>
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }

  p {
    width: 100%;
    max-height: 10em;
    margin: 0;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  [role='alert'] {
    color: var(--error);
  }
</style>

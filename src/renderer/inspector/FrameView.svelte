<script lang="ts">
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { compareFrames } from './frame'
  import FrameSide from './FrameSide.svelte'

  const frames = query(
    () => selection.position,
    async (at) => {
      const { before, after } = await window.irscope.frames(at)
      return compareFrames(before, after)
    },
  )
</script>

{#if frames.error}
  <p class="empty">{frames.error}</p>
{:else if !selection.position}
  <p class="empty">Choose a function to see its stack frame.</p>
{:else if frames.value && frames.argument}
  {const [before, after] = $derived(frames.value)}
  {const scale = $derived(Math.max(1, before.size, after.size))}
  {#if before.slots.length + after.slots.length === 0}
    <p class="empty">
      This function has no fixed-size stack slots at this step.
      {#if frames.argument.step > 0}Press <kbd>[</kbd> to go back to where it may have had some.{/if}
    </p>
  {:else if frames.argument.step === 0}
    <FrameSide title="Input" frame={after} {scale} change="added" />
  {:else}
    <FrameSide title="Before" frame={before} {scale} change="removed" />
    <hr />
    <FrameSide title="After" frame={after} {scale} change="added" />
  {/if}
{/if}

<style>
  hr {
    width: 100%;
    margin: 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>

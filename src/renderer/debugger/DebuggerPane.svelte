<script lang="ts">
  import { pipeline } from '../state/pipeline.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import RewriteDetails from './RewriteDetails.svelte'
  import StepDetails from './StepDetails.svelte'

  const rewrite = query(
    () => (selection.position?.rewrite === null ? null : selection.position),
    (at) => window.irscope.rewrite(at),
  )
</script>

{#if rewrite.error}
  <p class="empty">{rewrite.error}</p>
{:else if rewrite.value && pipeline.current}
  <RewriteDetails rewrite={rewrite.value} step={pipeline.current} />
{:else if pipeline.current?.step}
  <StepDetails step={pipeline.current} />
{:else if pipeline.steps.length > 1}
  <p class="empty">
    This is the input. Press <kbd>]</kbd> for the next step that changes the function, then <kbd>.</kbd> to go through it
    rewrite by rewrite.
  </p>
{:else}
  <p class="empty">Once passes have run on a function, this pane explains each step and each rewrite.</p>
{/if}

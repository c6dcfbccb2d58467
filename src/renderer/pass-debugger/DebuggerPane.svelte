<script lang="ts">
  import { recorded } from '../record/recorded.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { listing } from '../timeline/listing.svelte'
  import { isInput } from '../../shared/display/step-outcome'
  import StepVerdict from '../verdicts/StepVerdict.svelte'
  import { verdicts } from '../verdicts/verdicts.svelte'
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
{:else if listing.wholeRun && pipeline.current && pipeline.current.step !== selection.position?.step}
  <div class="empty">
    Step {selection.position?.step} did not run on this function. It is shown as step {pipeline.current.step} left it.
    {#if verdicts.selected}<StepVerdict step={verdicts.selected} />{/if}
  </div>
{:else if pipeline.current && !isInput(pipeline.current)}
  <StepDetails step={pipeline.current} />
{:else if pipeline.steps.length > 1}
  <p class="empty">
    {pipeline.current?.form === 'missing' ? 'The log does not hold this function’s input.' : 'This is the input.'}
    Press <kbd>]</kbd> for the next step that changes the function{#if !recorded.isReal}, then
      <kbd>.</kbd> to go through it rewrite by rewrite{/if}.
  </p>
{:else}
  <p class="empty">Once passes have run on a function, this pane explains each step and each rewrite.</p>
{/if}

<script lang="ts">
  import { counted } from '../../shared/display/format'
  import type { StepRow } from '../../shared/model/timeline'
  import { canRun, rerunFrom } from '../pipeline/actions.svelte'
  import { copyModule, hasModule, saveModule } from '../record/actions'
  import CommandLine from '../record/CommandLine.svelte'
  import { recorded } from '../record/recorded.svelte'
  import StepRemarks from '../remarks/StepRemarks.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { query } from '../state/query.svelte'
  import { unitName } from '../timeline/labels'
  import { CAVEATS, outcomeOf } from '../../shared/display/step-outcome'
  import Icon from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { FAULT_FINDING } from '../verdicts/commands'
  import StepVerdict from '../verdicts/StepVerdict.svelte'
  import { verdicts } from '../verdicts/verdicts.svelte'
  import { showRewrite } from './actions'
  import BreakButton from './BreakButton.svelte'

  const { step }: { step: StepRow } = $props()
  const pass = $derived(step.stage === null ? undefined : pipeline.pass(step.pass))
  const unit = $derived.by(() => {
    const name = unitName(step.unit)
    if (step.scope === 'loop') return name === '' ? 'a loop' : `loop ${name}`
    return step.scope === 'module' ? 'the module' : name
  })
  const isIdleHere = $derived(step.scope === 'module' && outcomeOf(step).short === 'unchanged')
  const which = $derived(`the whole module ${step.failure ? 'that went in' : 'after this step'}`)
  const command = query(
    () => recorded.facts && { step: step.step },
    (argument) => window.irscope.commandForStep(argument),
  )
</script>

<section aria-label="Step">
  <header>
    <h3 class="clip" title={step.pass}>{step.pass}</h3>
    <span class="muted clip grow" title={step.unit}>
      step {step.step}{pass || !unit ? '' : `, on ${unit}`}
    </span>
    {#if hasModule()}
      <button class="quiet" title="Save {which}" onclick={saveModule}><Icon name="save" /> Save module</button>
      <IconButton icon="copy" label="Copy module" title="Copy {which}" onclick={copyModule} />
    {/if}
    <BreakButton on="pass" name={step.pass} />
    {#if pass && step.stage !== null}
      {const stage = $derived(step.stage)}
      <button disabled={!canRun()} onclick={() => rerunFrom(stage)}>Rerun from here</button>
    {/if}
  </header>
  {#if pass}<p class="muted">{pass.summary}</p>{/if}
  {#if step.failure}
    <p class="failure">
      The pass failed. The code shown is what went into it. <button
        class="link"
        onclick={FAULT_FINDING.reduceCrash.run}
      >
        Reduce the crash
      </button>
    </p>
    <pre class="mono">{step.failure}</pre>
  {:else}
    <p>{outcomeOf(step).long}{isIdleHere ? ' in this function' : ''}</p>
  {/if}
  {#if verdicts.selected && !step.failure && step.scope !== 'machine'}<StepVerdict step={verdicts.selected} />{/if}
  {#if step.remarkCount > 0}<StepRemarks step={step.step} />{/if}
  {#if step.rewriteCount > 0}
    <p>
      <button class="link" onclick={() => showRewrite(step.step, 0)}>
        Step into its {step.rewriteCount === 1 ? 'rewrite' : counted(step.rewriteCount, 'rewrite')}
      </button>
      <kbd>.</kbd>
    </p>
  {/if}
  {#if step.form !== 'module' && step.form !== 'fragment'}<p class="muted">{CAVEATS[step.form].long}</p>{/if}
  {#if command.value}
    <p class="muted">This prints {which}:</p>
    <CommandLine command={command.value} />
  {/if}
</section>

<style>
  section {
    padding: var(--space-3) var(--space-4);
    overflow: auto;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  h3 {
    margin: 0;
    font-size: inherit;
  }

  p,
  pre {
    margin: var(--space-2) 0;
    overflow-wrap: anywhere;
  }

  pre {
    white-space: pre-wrap;
  }

  .failure {
    color: var(--error);
  }
</style>

<!-- What the user must know about a real tool's run: that it crashed, or that the open function is not all here. -->
<script lang="ts">
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import { unitName } from '../timeline/labels'
  import Banner from '../ui/Banner.svelte'
  import { FAULT_FINDING } from '../verdicts/commands'
  import { showCrash } from './actions'
  import { RECORDED } from './commands'
  import { awaited } from './fetching.svelte'
  import { recorded } from './recorded.svelte'

  const { facts, crash } = $derived(recorded)
  const name = $derived(selection.position?.function)
  let dismissed = $state(false)
</script>

{#if crash && !dismissed}
  {const unit = $derived(unitName(crash.unit))}
  {const where = $derived(unit === '' ? crash.pass : `${crash.pass} on ${unit}`)}
  <Banner kind="error" text="The compiler crashed in {where}." ondismiss={() => (dismissed = true)}>
    <button class="link" onclick={showCrash}>Show the IR that went in</button>
    <button class="link" onclick={FAULT_FINDING.reduceCrash.run}>Reduce</button>
  </Banner>
{/if}
{#if name !== undefined && recorded.lacks(name)}
  {#if awaited.has(name)}
    <Banner kind="info" text="Running the command again for this function’s dumps. Steps marked ? are not known yet." />
  {:else if status.job}
    <Banner kind="info" text="This function’s dumps can be fetched once the run under way has ended." />
  {:else}
    <Banner kind="info" text="What the passes did to this function has not been fetched.">
      <button class="link" onclick={RECORDED.fetch.run}>Fetch its dumps{facts?.trusted ? '' : '…'}</button>
    </Banner>
  {/if}
{/if}

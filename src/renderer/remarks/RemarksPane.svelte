<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import { fetchRemarks } from '../record/fetching.svelte'
  import { recorded } from '../record/recorded.svelte'
  import { messages } from '../state/messages.svelte'
  import { bothNames, briefly } from '../state/names.svelte'
  import { pagedList } from '../state/paged.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import { showStep } from '../timeline/actions'
  import { passName } from '../timeline/labels'
  import VirtualList from '../ui/VirtualList.svelte'
  import RemarkLine from './RemarkLine.svelte'

  let filter = $state('')
  let chosen = $state(-1)

  const subject = $derived(recorded.remarkSubject)
  const remarks = pagedList(
    () => ({ function: subject, step: null, filter }),
    (argument) => window.irscope.remarks(argument),
  )
  const step = $derived(selection.position?.step)
  const current = $derived(
    remarks.at(chosen)?.step === step ? chosen : (remarks.indexOf((remark) => remark.step === step) ?? -1),
  )

  function choose(index: number): void {
    void messages.attempt(async () => {
      const remark = await remarks.get(index)
      if (!remark) return
      chosen = index
      showStep(remark.step, remark.function)
    })
  }
</script>

{#if recorded.remarkCount > 0}
  <div class="bar">
    <input
      class="grow"
      type="search"
      placeholder="Filter, as in: not inlined"
      aria-label="Filter remarks"
      spellcheck="false"
      bind:value={filter}
    />
    <label class="muted"><input type="checkbox" bind:checked={recorded.listsAllRemarks} /> All functions</label>
    <span class="muted">{grouped(remarks.total ?? 0)} of {grouped(recorded.remarkCount)}</span>
  </div>
{/if}
{#if remarks.error}
  <p class="empty">{remarks.error}</p>
{:else if remarks.total}
  <VirtualList label="Remarks" count={remarks.total} {current} onchoose={choose} onfirst={remarks.scrolledTo}>
    {#snippet row(index)}
      {const remark = $derived(remarks.at(index))}
      {#if remark}
        <span class="source muted clip" title="{remark.pass}, step {remark.step}">{passName(remark.pass)}</span>
        {#if subject === null}
          <span class="source mono clip" title={bothNames(remark.function ?? '')}>
            {briefly(remark.function ?? '')}
          </span>
        {/if}
        <RemarkLine {remark} />
      {/if}
    {/snippet}
  </VirtualList>
{:else if recorded.remarkCount > 0}
  <p class="empty">{filter ? 'No remark matches. Shorten the filter.' : 'No pass made a remark on this function.'}</p>
{:else if status.job}
  <p class="empty">No remark so far.</p>
{:else if recorded.facts?.hasRemarks === false}
  <p class="empty">
    Remarks say why a call was not inlined or a loop not vectorised. They take one more run of the command.
    <button class="link" onclick={fetchRemarks}>Fetch remarks</button>
  </p>
{:else}
  <p class="empty">
    {recorded.facts ? 'No pass made a remark.' : 'There is no remark here. Record a command to get them.'}
  </p>
{/if}

<style>
  .bar input[type='search'] {
    height: 22px;
  }

  .source {
    flex: none;
    width: 110px;
  }
</style>

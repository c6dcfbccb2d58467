<!-- Where the module's instructions are, and which passes moved them. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import FunctionName from '../functions/FunctionName.svelte'
  import { openFunction } from '../state/navigation'
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { status } from '../state/status.svelte'
  import PassTable from './PassTable.svelte'
  import SizeTable from './SizeTable.svelte'

  const SCOPES = 10
  const overview = query(
    () => true as const,
    () => window.irscope.overview(),
    { live: true },
  )

  function show(name: string): void {
    openFunction(name)
    panes.view = 'Code'
  }
</script>

{#if overview.error}
  <p class="empty">{overview.error}</p>
{:else if overview.value}
  {const { functionCount, inputSize, size, largest, scopes, passes } = $derived(overview.value)}
  <div class="bar">
    <span class="clip" title="Counts of LLVM IR. Machine instructions are left out.">
      <b>{counted(functionCount, 'function')}</b>, {counted(inputSize, 'instruction')} in the input,
      <b>{grouped(size)}</b>
      {status.job ? 'so far' : 'after the last step'}
      {#if functionCount < overview.value.listedCount}
        <span class="muted">
          (sizes of the other {grouped(overview.value.listedCount - functionCount)} are not known yet)
        </span>
      {/if}
    </span>
  </div>
  <div class="tables">
    <div>
      {#if passes.length > 0}<PassTable {passes} />{:else}<p class="muted">No pass has changed a function.</p>{/if}
      {#if scopes.length > 0}
        <SizeTable title="Namespace" rows={scopes.slice(0, SCOPES)} total={size}>
          {#snippet name(scope)}<span title={scope}>{scope || '(none)'}</span>{/snippet}
        </SizeTable>
      {/if}
    </div>
    <SizeTable title="Largest functions" rows={largest} total={size}>
      {#snippet name(raw)}<button class="link" onclick={() => show(raw)}><FunctionName name={raw} /></button>{/snippet}
    </SizeTable>
  </div>
{/if}

<style>
  .tables {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(500px, 100%), 1fr));
    place-content: start stretch;
    align-items: start;
    gap: 0 var(--space-6);
    padding: var(--space-3) var(--space-4);
    overflow: hidden auto;
    contain: strict;
  }

  .tables :global {
    table {
      width: 100%;
      margin-bottom: var(--space-5);
      border-collapse: collapse;
      table-layout: fixed;
    }
    th {
      width: 62px;
      border-bottom: 1px solid var(--border);
      color: var(--text-muted);
      font-size: var(--text-size-small);
    }
    :is(th, td) {
      height: 24px;
      overflow: hidden;
      text-align: right;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    :is(th, td):first-child {
      width: auto;
      padding-right: var(--space-3);
      text-align: left;
    }
    tbody tr:hover {
      background: var(--surface-panel);
    }
    button.link {
      max-width: 100%;
      overflow: hidden;
      text-overflow: ellipsis;
      vertical-align: middle;
    }
    .bars {
      position: relative;
      width: 16%;
      text-align: left;
    }
    .bars span {
      position: absolute;
      inset-block: 7px;
    }
  }
</style>

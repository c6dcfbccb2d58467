<script lang="ts">
  import { counted } from '../../shared/display/format'
  import type { ExpressionTree } from '../../shared/model/timeline'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import { ladderOf, linesOf } from './ladder'
  import ValueLink from './ValueLink.svelte'

  const { title, tree }: { title: string; tree: ExpressionTree } = $props()

  const rungs = $derived(ladderOf(tree))
  const columns = $derived(rungs.reduce((most, { column, nodes }) => Math.max(most, column + nodes.length), 1))
  const terms = $derived(tree.filter(({ opcode }) => opcode === null).length)
</script>

<section class="stack" aria-label={title} style:--columns={columns}>
  <h4 class="heading clip">{title} <span>{counted(terms, 'term')}, with <small>rank</small></span></h4>
  <VirtualRows count={rungs.length} rowHeight={24} role="list" style="overflow: auto">
    {#snippet row(index)}
      {const rung = $derived(rungs[index])}
      <div class="rung" role="listitem">
        <svg viewBox="0 0 {columns} 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={linesOf(rung, tree, 0.15)} />
        </svg>
        {#each rung.nodes as node, offset (offset)}
          {const { value, opcode, rank } = $derived(tree[node])}
          <span class={['node mono', { operator: opcode !== null }]} style:grid-column={rung.column + offset + 1}>
            {#if opcode !== null}<b>{opcode}</b>{/if}
            <ValueLink {value} />
            {#if opcode === null}<small title="Rank {rank}">{rank}</small>{/if}
          </span>
        {/each}
      </div>
    {/snippet}
  </VirtualRows>
</section>

<style>
  section {
    flex: var(--columns) 1 0;
    min-width: 0;
    padding: var(--space-3) 0 0 var(--space-4);
  }

  h4 {
    flex: none;
    margin-bottom: var(--space-1);
  }

  h4 span {
    margin-left: var(--space-2);
    font-weight: normal;
  }

  .rung {
    position: relative;
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    align-items: center;
    min-width: calc(var(--columns) * 84px);
    max-width: calc(var(--columns) * 130px);
    height: var(--row-height);
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  path {
    fill: none;
    stroke: var(--border-strong);
    vector-effect: non-scaling-stroke;
  }

  .node {
    position: relative;
    display: flex;
    align-items: center;
    justify-self: start;
    gap: var(--space-2);
    max-width: calc(100% - var(--space-3));
    height: 18px;
    padding: 0 var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .operator {
    background: var(--surface-selected);
  }

  small {
    padding: 0 var(--space-2);
    border-radius: 7px;
    background: var(--series-3);
    color: var(--text);
    font-size: 10px;
    line-height: 13px;
  }
</style>

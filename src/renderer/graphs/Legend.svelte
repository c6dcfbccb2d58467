<script lang="ts">
  import { KINDS, type Card } from './cards'

  const { cards, hasCycle, edge }: { cards: Card[]; hasCycle: boolean; edge: string } = $props()

  const kinds = $derived(Object.entries(KINDS).filter(([kind]) => cards.some(({ node }) => node.kind === kind)))
</script>

<div class="bar muted" role="note" aria-label="Legend">
  {#each kinds as [kind, { mark, name, fill }] (kind)}
    <span><code style:background="var({fill})">{mark}</code> {name}</span>
  {/each}
  {#if cards.length > 0}<span>↓ {edge}</span>{/if}
  {#if hasCycle}<span>⇡ closes a cycle</span>{/if}
  {#if cards.some(({ node }) => node.expandable)}
    <span title="Click the badge, double-click the node, or press Enter">
      <code class="badge">+</code> click to grow
    </span>
  {/if}
</div>

<style>
  .bar {
    gap: var(--space-4);
    height: 24px;
    border-top: 1px solid var(--border);
    border-bottom: 0;
    font-size: var(--text-size-small);
  }

  code {
    display: inline-block;
    width: 15px;
    border-radius: 3px;
    color: var(--text);
    line-height: 15px;
    text-align: center;
  }

  .badge {
    border-radius: 50%;
    box-shadow: inset 0 0 0 1px var(--accent);
    color: var(--accent);
  }
</style>

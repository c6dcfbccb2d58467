<script lang="ts">
  import { CHANGES, KINDS, STROKES, type LineKind } from '../../shared/drawing/looks'
  import type { Scene } from '../../shared/drawing/scene'

  const { scene, edge }: { scene: Scene | undefined; edge: string } = $props()

  const cards = $derived([...(scene?.cards.values() ?? [])])
  const strokes = $derived(new Set<string>(scene?.edges.flatMap(({ line, change }) => [line, change ?? line])))
  const kinds = $derived(Object.entries(KINDS).filter(([kind]) => cards.some(({ node }) => node.kind === kind)))
  const changes = $derived(
    Object.entries(CHANGES).filter(
      ([change]) => cards.some(({ node }) => node.change === change) || strokes.has(change),
    ),
  )
  const lines = $derived(
    Object.entries({
      plain: edge,
      true: 'T: true',
      false: 'F: false',
      phi: 'from block',
      back: 'closes a cycle',
      unwind: 'exception',
    })
      .filter(([name]) => strokes.has(name))
      .map(([name, text]) => ({ text, ...STROKES[name as LineKind] })),
  )
</script>

<div class="legend muted" role="note" aria-label="Legend">
  {#each changes as [change, { mark, colour, fill }] (change)}
    <span><code style:background="var({fill})" style:color="var({colour})">{mark}</code> {change}</span>
  {/each}
  {#each kinds as [kind, { mark, name, fill }] (kind)}
    <span><code style:background="var({fill})">{mark}</code> {name}</span>
  {/each}
  {#each lines as { text, colour, dash } (text)}
    <span>
      <svg width="18" height="8" aria-hidden="true">
        <path d="M0 4h18" stroke="var({colour})" stroke-width="1.6" stroke-dasharray={dash.join(' ')} />
      </svg>
      {text}
    </span>
  {/each}
  {#if cards.some(({ node }) => node.hidden?.above || node.hidden?.below)}
    <span title="Click the badge, double-click the node, or press Enter"><code class="badge">+n</code> not drawn</span>
  {/if}
</div>

<style>
  /* It keeps its height, so that the picture holds still when entries come and go. */
  .legend {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-content: center;
    gap: 1px var(--space-4);
    height: 36px;
    padding: 0 var(--space-3);
    overflow: hidden;
    border-top: 1px solid var(--border);
    font-size: var(--text-size-small);
    white-space: nowrap;
  }

  code {
    display: inline-block;
    min-width: 14px;
    border-radius: 3px;
    color: var(--text);
    font-size: inherit;
    line-height: 14px;
    text-align: center;
  }

  .badge {
    padding: 0 3px;
    border-radius: 7px;
    box-shadow: inset 0 0 0 1px var(--accent);
    color: var(--accent);
  }
</style>

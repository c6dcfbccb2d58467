<!-- Sizes as bars: the outline is the input, and the fill is what the last step leaves. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { SizeRow } from '../../shared/api/reading'
  import { grouped } from '../../shared/display/format'

  const { title, rows, total, name }: { title: string; rows: SizeRow[]; total: number; name: Snippet<[string]> } =
    $props()
  const most = $derived(Math.max(1, ...rows.flatMap((row) => [row.inputSize, row.size])))
</script>

<table>
  <thead><tr><th>{title}</th><th class="bars">Size</th><th>Input</th><th>Now</th><th>Share</th></tr></thead>
  <tbody>
    {#each rows as row (row.name)}
      <tr>
        <td class="mono">{@render name(row.name)}</td>
        <td class="bars">
          <span class="fill" style:width="{(100 * row.size) / most}%"></span>
          <span class="outline" style:width="{(100 * row.inputSize) / most}%"></span>
        </td>
        <td class="muted">{grouped(row.inputSize)}</td>
        <td>{grouped(row.size)}</td>
        <td class="muted">{((100 * row.size) / (total || 1)).toFixed(1)}%</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  span {
    left: 0;
  }

  .fill {
    background: var(--accent);
    opacity: 0.6;
  }

  .outline {
    border: 1px solid var(--border-strong);
  }
</style>

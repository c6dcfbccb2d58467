<script lang="ts">
  import type { Snippet } from 'svelte'

  const { title, note, children }: { title: string; note?: string; children: Snippet } = $props()
</script>

<section aria-label={title}>
  <h3 class="heading">{title} <span>{note}</span></h3>
  {@render children()}
</section>

<style>
  section {
    padding: var(--space-3);
    border-top: 1px solid var(--border);
  }

  h3 {
    margin-bottom: var(--space-2);
  }

  span {
    margin-left: var(--space-2);
    font-weight: normal;
  }
</style>

<!-- Warns that the text shown is less than a function of a whole module. -->
<script lang="ts">
  import { CAVEATS } from '../../shared/display/step-outcome'
  import type { Form } from '../../shared/model/timeline'

  const { form }: { form: Form } = $props()
</script>

{#if form !== 'module'}
  <span class={{ doubtful: form === 'spliced' || form === 'stale' }} title={CAVEATS[form].long}>
    {CAVEATS[form].short}
  </span>
{/if}

<style>
  span {
    flex: none;
    padding: 0 6px;
    border-radius: 8px;
    background: var(--surface-hover);
    color: var(--text-muted);
    font-size: var(--text-size-small);
  }

  .doubtful {
    background: var(--warning-surface);
    color: var(--warning);
  }
</style>

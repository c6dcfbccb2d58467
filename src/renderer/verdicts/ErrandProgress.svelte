<script lang="ts">
  import ProgressBar from '../ui/ProgressBar.svelte'
  import { withBriefSymbols } from '../timeline/labels'
  import type { Errand } from './errand.svelte'

  const { errand }: { errand: Errand } = $props()
</script>

{#if errand.progress}
  <ProgressBar {...errand.progress} label={withBriefSymbols(errand.progress.label)} oncancel={errand.cancel} />
{/if}

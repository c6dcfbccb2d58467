<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import { status } from '../state/status.svelte'
  import { withBriefSymbols } from '../timeline/labels'
  import ProgressBar from '../ui/ProgressBar.svelte'

  const oncancel = (): Promise<void> => messages.attempt(() => window.irscope.cancel())
</script>

{#if status.job}<ProgressBar {...status.job} label={withBriefSymbols(status.job.label)} {oncancel} />{/if}

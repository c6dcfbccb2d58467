<script lang="ts">
  import { selection } from '../state/selection.svelte'
  import FileCode from './FileCode.svelte'
  import FunctionCode from './FunctionCode.svelte'
</script>

{#if selection.text}
  <FileCode place={selection.text} />
{:else}
  <FunctionCode />
{/if}

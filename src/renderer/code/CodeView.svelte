<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import FileCode from './FileCode.svelte'
  import FunctionCode from './FunctionCode.svelte'
</script>

{#if panes.showsFile || !selection.position}
  <FileCode />
{:else}
  <FunctionCode />
{/if}

<script lang="ts">
  import type { Rewrite } from '../../shared/model/timeline'
  import TreeLadder from './TreeLadder.svelte'

  const { trees }: { trees: NonNullable<Rewrite['trees']> } = $props()
</script>

<div>
  <TreeLadder title="Tree before" tree={trees.before} />
  <TreeLadder title="Tree after" tree={trees.after} />
</div>

<style>
  div {
    display: flex;
    height: 100%;
  }
</style>

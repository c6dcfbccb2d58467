<!-- They move the current run. -->
<script lang="ts">
  import CommandButton from '../workbench/CommandButton.svelte'
  import { MOVING } from './commands'

  const { isMoving }: { isMoving: boolean } = $props()
</script>

<div>
  <CommandButton command={MOVING.reverse} icon="reverse" />
  <CommandButton command={MOVING.back} icon="back" />
  <CommandButton command={MOVING.backOver} icon="backOver" />
  <CommandButton command={MOVING.over} icon="over" />
  <CommandButton command={MOVING.into} icon="into" />
  <CommandButton command={MOVING.out} icon="out" />
  <CommandButton command={MOVING.toCursor} icon="toCursor" />
  <CommandButton command={isMoving ? MOVING.pause : MOVING.resume} icon={isMoving ? 'pause' : 'continue'} />
</div>

<style>
  div {
    display: flex;
    gap: var(--space-1);
  }
</style>

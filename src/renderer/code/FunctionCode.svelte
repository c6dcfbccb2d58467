<script lang="ts">
  import { BLAME } from '../blame/commands'
  import Switch from '../workbench/Switch.svelte'
  import { nextPositions, queryAhead } from '../state/ahead.svelte'
  import { selection } from '../state/selection.svelte'
  import { ANNOTATORS } from './annotators'
  import CodeEditor from './CodeEditor.svelte'
  import FileSwitch from './FileSwitch.svelte'
  import PlaceTitle from './PlaceTitle.svelte'

  const code = queryAhead(
    () => selection.position,
    (at) => window.irscope.code(at),
    nextPositions,
  )
  const sources = ANNOTATORS.map((start) => start(() => code.argument ?? null))
</script>

<div class="bar">
  {#if code.argument}<PlaceTitle at={code.argument} />{:else}<span class="grow"></span>{/if}
  <Switch command={BLAME.gutter} text="Blame" />
  <FileSwitch />
</div>
{#if code.error}
  <p class="empty">{code.error}</p>
{:else}
  <CodeEditor code={code.value} subject={code.argument?.function} annotations={sources.map((read) => read())} />
{/if}

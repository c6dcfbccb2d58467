<!-- A file that a reduction has made, to read, copy and save. -->
<script lang="ts">
  import { counted } from '../../shared/display/format'
  import type { Reduction } from '../../shared/model/reduce'
  import Banner from '../ui/Banner.svelte'
  import Icon from '../ui/Icon.svelte'
  import { copyText, saveFile } from '../workbench/files'

  const { reduction, isReport }: { reduction: Reduction; isReport: boolean } = $props()
  const { from, to, tool, wasCancelled, unreproduced } = $derived(reduction)
  const [text, name] = $derived(isReport ? [reduction.report, 'bug-report.md'] : [reduction.text, 'reduced.ll'])
  const passes = (count: number): string => `${count} ${count === 1 ? 'pass' : 'passes'}`
  const summary = $derived(
    unreproduced
      ? 'The IR as it was recorded.'
      : `${wasCancelled ? 'Cancelled; the best so far. ' : ''}From ${counted(from.lines, 'line')} and ${passes(from.passes)} ` +
          `to ${counted(to.lines, 'line')} and ${passes(to.passes)}, with ${tool}.`,
  )
</script>

{#if unreproduced}<Banner kind="warning" text="It is not reduced: {unreproduced}." />{/if}
<div class="bar">
  <span class="clip grow" title={summary}>{summary}</span>
  <button onclick={() => copyText(text)}><Icon name="copy" /> Copy</button>
  <button onclick={() => saveFile(name, text)}><Icon name="save" /> Save…</button>
</div>
<textarea class="mono" aria-label={name} readonly value={text}></textarea>

<style>
  textarea {
    flex: 1;
    padding: var(--space-3) var(--space-4);
    border: 0;
    background: none;
    color: inherit;
    line-height: var(--code-line);
    resize: none;
  }
</style>

<!-- A remark's kind, message and place in the source, as the cells of a row. -->
<script lang="ts">
  import { fileNameOf } from '../../shared/display/format'
  import type { Remark } from '../../shared/model/timeline'
  import { withBriefSymbols, withReadableSymbols } from '../timeline/labels'

  const { remark, wraps = false }: { remark: Remark; wraps?: boolean } = $props()
  const { kind, message, file, line, column } = $derived(remark)
  const place = $derived(line > 0 ? `:${line}${column > 0 ? `:${column}` : ''}` : '')
</script>

{#if kind}<span class="kind {kind}">{kind}</span>{/if}
<span class={['grow', wraps ? 'wraps' : 'clip']} title={withReadableSymbols(message)}>{withBriefSymbols(message)}</span>
{#if file !== null}<span class="mono muted" title="{file}{place}">{fileNameOf(file)}{place}</span>{/if}

<style>
  .kind {
    flex: none;
    width: 50px;
    color: var(--text-muted);
    font-size: var(--text-size-small);
  }

  .passed {
    color: var(--added);
  }

  .missed {
    color: var(--changed);
  }

  .wraps {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>

<!-- What each index of a GEP adds to the address. An index into a struct is drawn over that struct's bytes. -->
<script lang="ts">
  import { counted } from '../../shared/display/format'
  import type { GepBreakdown } from '../../shared/model/inspection'
  import ByteMap from './ByteMap.svelte'
  import { clip } from '../../shared/display/fit-text'

  const { gep }: { gep: GepBreakdown } = $props()

  const STEPS = { pointer: 'steps over', struct: 'struct field', array: 'array element', vector: 'vector lane' }
</script>

<p class="sum">
  <code>{clip(gep.sum, 400)}</code>
  {#if gep.constantOffset !== null}<span class="muted">a constant {counted(gep.constantOffset, 'byte')}</span>{/if}
</p>
<ol>
  {#each gep.indices as { operand, container, type, term, struct }, index (index)}
    <li>
      <div class="index">
        <code class="clip operand">{clip(operand, 80)}</code>
        <span class="clip grow" title={clip(type, 1000)}>
          <span class="muted">{STEPS[container]}</span> <code>{clip(type, 80)}</code>
        </span>
        <code class="clip term">+ {clip(term, 80)}</code>
      </div>
      {#if struct}<ByteMap map={struct.map} marked={struct.field} />{/if}
    </li>
  {/each}
</ol>

<style>
  .sum {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 var(--space-3);
    margin: 0;
    overflow-wrap: anywhere;
  }

  .sum code,
  .term {
    font-weight: bold;
  }

  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    margin-top: var(--space-2);
  }

  .index {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    margin-bottom: var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-hover);
  }

  .operand,
  .term {
    max-width: 40%;
  }
</style>

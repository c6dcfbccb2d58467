<script lang="ts">
  import { byteSize } from '../../shared/display/format'
  import type { Preview } from './preview.svelte'

  interface Props {
    preview: Preview
    /** Why there is nothing to preview, if that is so. */
    obstacle: string | null
    keepsHomePaths: boolean
  }

  const { preview, obstacle, keepsHomePaths }: Props = $props()

  const problem = $derived(obstacle ?? preview.error)
  const shown = $derived(problem === null ? preview.shown : null)
</script>

<section aria-label="Preview" aria-busy={problem === null && !preview.isCurrent}>
  <div class="sheet">
    {#if !shown}
      <p class="empty" role="alert">{problem ?? 'Making the preview…'}</p>
    {:else if shown.format === 'html' || shown.format === 'pdf'}
      <!-- A frame is made anew, since the page may navigate none. -->
      {#key shown.text}<iframe title="The report" sandbox="" srcdoc={shown.text}></iframe>{/key}
    {:else}
      <textarea class="mono" aria-label="The report" readonly value={shown.text}></textarea>
    {/if}
    {#if problem === null && !preview.isCurrent}<progress aria-label="Making the preview"></progress>{/if}
  </div>
  <dl>
    {#if shown}
      <dt>Holds</dt>
      <dd>{shown.contents.join(', ')}</dd>
      <dt>Size</dt>
      <dd>
        {shown.bytes === null ? 'Known once it is printed' : byteSize(shown.bytes)}
        {#if shown.isCut}<span class="muted">(the preview shows only its start)</span>{/if}
      </dd>
      {#if shown.leftOut.length > 0}
        <dt>Left out for size</dt>
        <dd>{shown.leftOut.join('; ')}</dd>
      {/if}
      <dt>Home folders</dt>
      {#if shown.homeFolders.length === 0}
        <dd>None found</dd>
      {:else}
        <dd class={{ kept: keepsHomePaths }}>
          {keepsHomePaths ? 'Kept:' : 'Written as ~:'} <code>{shown.homeFolders.join(', ')}</code>
        </dd>
      {/if}
    {/if}
  </dl>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-3);
    min-width: 0;
  }

  .sheet {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  iframe,
  textarea {
    flex: 1;
    border: 0;
    background: none;
    color: inherit;
    resize: none;
  }

  textarea {
    padding: var(--space-3);
  }

  [aria-busy='true'] :is(iframe, textarea, dl) {
    opacity: 0.5;
  }

  progress {
    position: absolute;
    top: var(--space-3);
    right: var(--space-5);
    accent-color: var(--accent);
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: var(--space-1) var(--space-4);
    align-content: start;
    min-height: 72px;
    max-height: 130px;
    margin: 0;
    overflow: auto;
  }

  dt {
    color: var(--text-muted);
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }

  .kept {
    color: var(--warning);
  }
</style>

<!-- One side of one screen line. -->
<script lang="ts">
  import { RowKind, type Diff } from '../../shared/code'
  import { classOf, hintOf } from '../code/tokens'
  import { selection } from '../state/selection.svelte'
  import { CONTINUATION_INDENT, type Piece } from './layout'
  import { segmentsOf } from './segments'

  const { diff, piece, beside }: { diff: Diff; piece: Piece | undefined; beside?: Piece } = $props()

  const LOOKS: Record<RowKind, { name: string; sign: string }> = {
    [RowKind.Same]: { name: 'same', sign: '' },
    [RowKind.Added]: { name: 'added', sign: '+' },
    [RowKind.Removed]: { name: 'removed', sign: '−' },
    [RowKind.Changed]: { name: 'changed', sign: '~' },
    [RowKind.Moved]: { name: 'moved', sign: '↕' },
  }

  const id = $derived(piece ? diff[piece.side].lineIds[piece.line] : 0)
  const kind = $derived((piece ?? beside)?.kind ?? RowKind.Same)
  const parts = $derived(piece ? segmentsOf(diff, piece) : [])
  const starts = $derived(piece !== undefined && !piece.continued)

  /** A step replaces a thousand of these, which costs less as plain nodes than as reactive blocks. */
  function draw(parent: HTMLElement): void {
    const { target } = selection
    const nodes = parts.map(({ text, token, marked }, index) => {
      if (!token && !marked) return text
      const span = document.createElement('span')
      span.className = `${token ? classOf(token, target) : ''}${marked ? ' mark' : ''}`
      span.textContent = text
      if (token?.target) span.dataset.part = String(index)
      const hint = token && hintOf(token)
      if (hint) span.title = hint
      return span
    })
    parent.replaceChildren(...nodes)
  }

  function onclick(event: MouseEvent): void {
    if (!getSelection()?.isCollapsed) return
    const part = (event.target as HTMLElement).dataset.part
    selection.select((part && parts[Number(part)].token?.target) || id || null)
  }
</script>

<!-- The keyboard selects values in the Code tab and the inspector. -->
<div
  class={[
    'cell',
    piece?.side,
    piece && LOOKS[kind].name,
    { absent: !piece && kind !== RowKind.Same, selected: id === selection.target },
  ]}
  role="presentation"
  {onclick}
>
  <span class="number">{piece && starts ? piece.line + 1 : ''}</span>
  <span class="sign">{starts ? LOOKS[kind].sign : ''}</span>
  <span class="text" style:padding-left={starts ? null : `${CONTINUATION_INDENT}ch`} {@attach draw}></span>
</div>

<style>
  .cell {
    display: flex;
    flex: 1 1 0;
    overflow: hidden;
  }

  .cell:nth-child(2) {
    border-left: 1px solid var(--border);
  }

  .number,
  .sign {
    flex: none;
    user-select: none;
  }

  .number {
    width: calc(var(--digits) + 1ch);
    color: var(--text-muted);
    text-align: right;
  }

  .sign {
    width: 2ch;
    font-weight: 700;
    text-align: right;
  }

  .text {
    white-space: pre;
  }

  .sign:not(:empty) {
    color: var(--tone);
  }

  .absent {
    background: var(--surface-panel);
  }

  .removed,
  .changed.before {
    --tone: var(--removed);
    --mark: var(--removed-mark);
    background: var(--removed-surface);
  }

  .added,
  .changed.after {
    --tone: var(--added);
    --mark: var(--added-mark);
    background: var(--added-surface);
  }

  .moved {
    --tone: var(--moved);
    background: var(--moved-surface);
  }

  .text :global(.mark) {
    border-radius: 2px;
    background: var(--mark);
    font-weight: 700;
  }

  .selected {
    box-shadow: inset 3px 0 var(--accent);
  }

  .selected.same {
    background: var(--surface-selected);
  }
</style>

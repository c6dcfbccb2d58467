<!-- One side of one screen line. -->
<script lang="ts">
  import type { Target } from '../../shared/api'
  import { nameIn } from '../../shared/display/names'
  import { classOf, hintOf, type Token } from '../../shared/display/tokens'
  import { RowKind, type Diff } from '../../shared/model/code'
  import { bothNames } from '../state/names.svelte'
  import type { CursorStop } from './cursor'
  import { CONTINUATION_INDENT, idOf, type Piece, type Side } from './layout'
  import { segmentsOf } from './segments'

  interface Props {
    diff: Diff
    piece: Piece | undefined
    beside?: Piece
    target: Target | null
    /** Those whose ids are the open document's. */
    sides: readonly Side[]
    cursor: CursorStop | undefined
    onselect: (target: Target | null) => void
    onhover: (element: Element, piece: Piece, token: Token) => void
  }

  const { diff, piece, beside, target, sides, cursor, onselect, onhover }: Props = $props()

  const LOOKS: Record<Piece['kind'], { name: string; sign: string; hint?: string }> = {
    [RowKind.Same]: { name: 'same', sign: '' },
    [RowKind.Added]: { name: 'added', sign: '+', hint: 'Added' },
    [RowKind.Removed]: { name: 'removed', sign: '−', hint: 'Removed' },
    [RowKind.Changed]: { name: 'changed', sign: '~', hint: 'Changed' },
    [RowKind.Moved]: { name: 'moved', sign: '↕', hint: 'Moved' },
    contents: { name: 'contents', sign: '↳', hint: 'What the marked reference holds' },
  }
  const UNKNOWN = 'Unknown: a dump of a function does not tell what this holds'

  const selectable = $derived(piece !== undefined && sides.includes(piece.side))
  const id = $derived(selectable ? idOf(piece) : 0)
  const kind = $derived((piece ?? beside)?.kind ?? RowKind.Same)
  const parts = $derived(piece ? segmentsOf(piece) : [])
  const starts = $derived(piece !== undefined && !piece.continued)
  const isInferred = $derived(diff.pairing === 'inferred' && (kind === RowKind.Changed || kind === RowKind.Moved))
  const cursorStart = $derived(cursor && cursor.piece === piece ? cursor.start : undefined)

  function explainSign(): string | undefined {
    const [other, way] = piece?.side === 'after' ? (['before', 'from'] as const) : (['after', 'to'] as const)
    const line = kind === RowKind.Moved && id && sides.includes(other) ? diff[other].lineIds.indexOf(id) + 1 : 0
    const hint = line ? `Moved ${way} line ${line}` : LOOKS[kind].hint
    return isInferred ? `${hint}, as inferred from structure` : hint
  }

  /** A step replaces a thousand of these, which costs less as plain nodes than as reactive blocks. */
  function draw(parent: HTMLElement): void {
    const nodes = parts.map(({ text, token, marked }, index) => {
      if (!token && !marked) return text
      const span = document.createElement('span')
      span.textContent = text
      if (token) {
        span.className = classOf(selectable ? token : { ...token, target: null }, target)
        span.dataset.part = String(index)
        if (token.start === cursorStart) span.classList.add('cursor')
        const isUnknown = diff.unknown && /^[!#]\d+$/.test(text)
        if (isUnknown) span.classList.add('unknown')
        const raw = piece?.code.spellings?.get(token.start)
        if (raw) span.classList.add('t-demangled')
        const hint = isUnknown ? UNKNOWN : raw && !selectable ? bothNames(nameIn(raw)) : hintOf(token)
        if (hint) span.title = hint
      }
      if (marked) span.classList.add('mark')
      return span
    })
    parent.replaceChildren(...nodes)
  }

  const tokenUnder = ({ target }: MouseEvent): Token | undefined =>
    parts[Number((target as HTMLElement).dataset.part)]?.token

  function onclick(event: MouseEvent): void {
    if (selectable && getSelection()?.isCollapsed) onselect(tokenUnder(event)?.target || id || null)
  }

  function onpointerover(event: PointerEvent): void {
    const token = tokenUnder(event)
    if (piece && token) onhover(event.target as Element, piece, token)
  }
</script>

<div
  class={[
    'cell',
    piece?.side,
    piece && LOOKS[kind].name,
    {
      absent: !piece && kind !== RowKind.Same,
      inferred: piece && isInferred,
      selected: id === target,
      cursor: cursorStart === null,
    },
  ]}
  role="presentation"
  {onclick}
  {onpointerover}
>
  <span class="number">{piece && starts && kind !== 'contents' ? piece.line + 1 : ''}</span>
  <span class="sign" title={explainSign()}>
    {starts ? LOOKS[kind].sign : ''}
  </span>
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
    margin-right: 0.5ch;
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
    --mark: var(--occurrence);
    background: var(--moved-surface);
  }

  .contents {
    --mark: var(--occurrence);
    background: var(--surface-panel);
    color: var(--text-muted);
  }

  .contents :global(.mark) {
    color: var(--text);
  }

  .inferred .number {
    border-left: 2px dashed var(--tone);
  }

  .text :global(.unknown) {
    text-decoration: underline dotted;
    text-underline-offset: 3px;
  }

  .cursor,
  .text :global(.cursor) {
    outline: var(--cursor-width, 0) solid var(--accent);
    outline-offset: -1px;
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

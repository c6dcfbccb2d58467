<script lang="ts">
  import { untrack } from 'svelte'
  import type { Position } from '../../shared/api'
  import type { Code } from '../../shared/model/code'
  import { finding } from '../find/finding.svelte'
  import { namesVersion } from '../state/names.svelte'
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import { provide } from '../workbench/command'
  import type { Annotations } from './annotations'
  import { Editor, type Picked } from './editor'
  import { lineOf } from '../../shared/display/tokens'

  interface Props {
    /** Undefined while it is on its way. The editor is there meanwhile, so that Find takes keys at once. */
    code: Code | undefined
    /** While it stays the same, new code is another version of the old. */
    subject: string | undefined
    firstLine?: number
    /** Always as many. */
    annotations?: Annotations[]
    /** Where the code is from, if that is not the selection's place. */
    at?: Position
    /** Whether it stands beside the code that the selection is in, and so takes no notice of that. */
    isAside?: boolean
    /** Keeps the line that execution is at in the middle, and so level with that of an editor beside it. */
    centres?: boolean
  }

  const NO_CODE: Code = { text: '', tokens: new Int32Array(), lineIds: new Int32Array() }
  const {
    code = NO_CODE,
    subject,
    firstLine = 1,
    annotations = [],
    at,
    isAside = false,
    centres = false,
  }: Props = $props()

  let parent: HTMLElement
  let editor: Editor
  let shownSubject: string | undefined
  /** What the user picked here is in view already, so it is not revealed. */
  let picked: string | undefined
  const { target, line, text } = $derived(isAside ? { target: null, line: undefined, text: undefined } : selection)
  const place = (): string => JSON.stringify([target, line, text])
  const content = $derived({
    code,
    at,
    firstLine,
    target,
    problem: text?.problem ?? null,
    namesVersion: namesVersion(),
  })
  const currentSubject = $derived(subject)

  function onpick(pick: Picked): void {
    finding.pickedLocal = text && pick.local ? { step: text.step, line: pick.line, local: pick.local } : null
    if (text && pick.target) selection.showText({ step: text.step, line: pick.line }, pick.target as string)
    else selection.select(pick.target, pick.lineId || undefined)
    picked = place()
  }

  $effect(() => {
    editor = new Editor(
      parent,
      untrack(() => content),
      untrack(() => annotations.length),
      onpick,
    )
    return () => editor.destroy()
  })

  $effect(() => {
    editor.show(content, currentSubject === shownSubject)
    shownSubject = currentSubject
  })

  $effect(() => {
    if (!currentSubject || place() === picked) return
    picked = undefined
    if (text) return editor.reveal(text.line - firstLine, text.problem?.column)
    const id = line ?? target
    if (typeof id === 'number') editor.reveal(untrack(() => lineOf(code, id)))
  })

  $effect(() => editor.wrap(panes.wrapsLines))
  $effect(() => provide('explain', () => editor.explain()))

  $effect(() => editor.annotate(annotations))

  const currentLine = $derived(code.lineIds.indexOf(annotations.find(({ current }) => current)?.current ?? -1))
  $effect(() => {
    if (currentSubject) editor.reveal(currentLine, 0, centres)
  })

  $effect(() => {
    if (!panes.wantsFind) return
    panes.wantsFind = false
    editor.find()
  })
</script>

<div class="editor" bind:this={parent}></div>

<style>
  .editor {
    flex: 1;
    contain: strict;
  }

  .editor :global {
    .cm-editor {
      height: 100%;
      outline: none;
    }
    .cm-scroller {
      font: var(--code-size) / var(--code-line) var(--font-code);
      font-variant-ligatures: none;
    }
    .cm-content {
      caret-color: var(--text);
    }
    .cm-gutters {
      border: 0;
      background: var(--surface);
      color: var(--text-muted);
    }
    .cm-lineNumbers .cm-gutterElement {
      min-width: 40px;
      padding: 0 var(--space-3);
    }
    .cm-activeLine {
      background: color-mix(in srgb, var(--surface-hover) 55%, transparent);
    }
    .cm-tooltip {
      overflow: hidden auto;
      border: 1px solid var(--border-strong);
      border-radius: var(--radius);
      background: var(--surface-panel);
      box-shadow: var(--shadow);
    }
    .selected-line {
      background: var(--surface-selected);
      box-shadow: inset 2px 0 var(--accent);
    }
    .debug-line,
    .debug-line [class^='t-'] {
      color: var(--text-muted);
    }
    .current-line {
      background: var(--changed-surface);
      box-shadow: inset 2px 0 var(--changed);
    }
    .gutter-cell {
      display: block;
      box-sizing: content-box;
      height: var(--code-line);
      padding-left: var(--space-2);
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: pre;
      cursor: pointer;
    }
    .line-note {
      margin-left: 3ch;
      color: var(--text-muted);
      font-style: italic;
    }
    .bookmark {
      color: var(--accent);
    }

    .error {
      --tone: var(--error);
      background: var(--error-surface);
    }
    .warning {
      --tone: var(--warning);
      background: var(--warning-surface);
    }
    .problem-line,
    .problem-note {
      box-shadow: inset 2px 0 var(--tone);
    }
    .problem-column {
      box-shadow: 0 2px var(--tone);
    }
    .problem-note {
      padding: var(--space-1) var(--space-5) var(--space-2);
      color: var(--tone);
      font-family: var(--font-ui);
      white-space: pre-wrap;
      contain: inline-size;
    }

    .cm-panels {
      border-color: var(--border);
      background: var(--surface-panel);
      color: inherit;
    }
    .cm-panel.cm-search :is(.cm-textfield, .cm-button) {
      border: 1px solid var(--border);
      border-radius: var(--radius);
      background: var(--surface);
      font-size: inherit;
    }
    .cm-panel.cm-search .cm-textfield {
      width: 220px;
    }
    .cm-panel.cm-search label {
      font-size: inherit;
      vertical-align: middle;
    }
    .cm-panel.cm-search [name='select'] {
      display: none;
    }
    .cm-panel.cm-search [name='close'] {
      top: 6px;
      width: 24px;
      color: inherit;
    }
    .cm-searchMatch {
      background: var(--occurrence);
    }
    .cm-searchMatch-selected {
      outline: 2px solid var(--accent);
    }
  }
</style>

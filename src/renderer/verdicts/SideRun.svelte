<!-- The run on one side of a step: its controls, and its code with the values. -->
<script lang="ts">
  import { counted } from '../../shared/display/format'
  import type { Annotations } from '../code/annotations'
  import CodeEditor from '../code/CodeEditor.svelte'
  import { runMarks } from '../run/annotator'
  import MoveButtons from '../run/MoveButtons.svelte'
  import type { Run } from '../run/run.svelte'
  import { runs } from '../run/runs.svelte'
  import { bothNames, briefly, withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { verdicts } from './verdicts.svelte'

  const { run }: { run: Run } = $props()

  const title = $derived(run.side ? 'After' : 'Before')
  const isCurrent = $derived(runs.current === run)
  const code = query(
    () => (run.state && run.function ? { function: run.function, step: run.state.step, rewrite: null } : null),
    (at) => window.irscope.runCode({ side: run.side, function: at.function }),
  )
  const marks = runMarks(
    () => code.argument?.function ?? null,
    () => run,
  )
  const parting: Annotations = $derived.by(() => {
    const place = verdicts.partings.at(run.side)
    const ids = place && place.function === code.argument?.function ? [place.id] : []
    const cells = new Map(ids.map((id) => [id, { text: '≠', title: 'The first value that differs', class: 'parting' }]))
    return { gutter: { width: 1, cells }, lineClasses: new Map(ids.map((id) => [id, 'parting-line'])) }
  })
  const choose = (): void => runs.choose(run, false)
</script>

<section
  class={['stack', { current: isCurrent }]}
  aria-label={title}
  aria-current={isCurrent}
  onpointerdown={choose}
  onfocusin={choose}
>
  <div class="bar">
    <h3>{title}</h3>
    <code class="clip grow" title={bothNames(run.function)}>@{briefly(run.function)}</code>
    <span class="muted clip" role="status">
      {run.state?.isMoving ? 'running…' : `after ${counted(run.state?.steps ?? 0, 'instruction')}`}
    </span>
    <MoveButtons isMoving={run.state?.isMoving ?? false} />
  </div>
  {#if code.error}
    <p class="empty">{code.error}</p>
  {:else}
    <CodeEditor
      code={code.value}
      subject={code.argument?.function}
      at={code.argument}
      isAside={!isCurrent || selection.position?.function !== code.argument?.function}
      centres
      annotations={[parting, marks()]}
    />
  {/if}
  {#if run.state?.outcome}
    {const text = $derived(withBriefNames(run.state.outcome.message))}
    <p class="ending clip" title={text}>{text}</p>
  {/if}
</section>

<style>
  section {
    min-width: 0;
  }

  .current > .bar {
    background: var(--surface-selected);
    box-shadow: inset 0 2px var(--accent);
  }

  h3 {
    margin: 0;
    font-size: inherit;
  }

  .ending {
    flex: none;
    margin: 0;
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--border);
    background: var(--surface-panel);
  }

  section :global(.cm-editor .parting) {
    color: var(--error);
    font-weight: 700;
  }

  section :global(.cm-editor .cm-line.parting-line) {
    background: var(--error-surface);
    box-shadow: inset 2px 0 var(--error);
  }
</style>

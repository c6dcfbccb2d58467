<!-- Finds the steps at which a text, an opcode or a callee appears or disappears. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import { showChange } from '../blame/actions.svelte'
  import Footnotes from '../ui/Footnotes.svelte'
  import { clip } from '../../shared/display/fit-text'
  import { latestOnly } from '../state/latest'
  import { messages } from '../state/messages.svelte'
  import { readable, withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import { passName } from '../timeline/labels'
  import VirtualList from '../ui/VirtualList.svelte'
  import { describeHit, isEdge } from './hits'
  import { search } from './search.svelte'

  const EXAMPLES = { text: 'add nsw', opcode: 'alloca', callee: 'llvm.memcpy.p0.p0.i64' }
  const UNFINISHED = 'Steps are still being made. The search runs again when they are done.'

  let field: HTMLInputElement
  let list = $state<VirtualList>()

  const asked = $derived(
    search.asked && {
      search: search.asked,
      function: search.everywhere ? null : (selection.position?.function ?? null),
      isBusy: status.job !== null,
    },
  )
  const found = query(
    () => asked,
    (argument) => window.irscope.searchTimeline(argument),
  )
  const result = $derived(JSON.stringify(found.argument) === JSON.stringify(asked) ? found.value : undefined)
  const hits = $derived(result?.hits.filter((hit) => !search.edgesOnly || isEdge(hit)) ?? [])
  const current = $derived(
    hits.findIndex((hit) => hit.step === selection.position?.step && hit.function === selection.position.function),
  )
  const covered = $derived(asked?.function ? 'this function' : counted(result?.coverage.functions ?? 0, 'function'))
  const cutOff = $derived(
    result && result.total > result.hits.length
      ? `Only the first ${grouped(result.hits.length)} of ${grouped(result.total)} steps are listed.`
      : null,
  )

  function submit(event?: Event): void {
    event?.preventDefault()
    const text = search.text.trim()
    search.asked = text ? { by: search.by, text } : null
  }

  const submitChoice = latestOnly()

  function choose(index: number): void {
    const { function: name, step, before, after, example } = hits[index]
    const [at, isRemoved] = [{ function: name, step, rewrite: null }, after < before]
    submitChoice(() =>
      messages.attempt(async () => {
        const { lineIds } = await window.irscope.code({ ...at, step: isRemoved ? step - 1 : step })
        showChange(at, lineIds[example.line], isRemoved)
      }),
    )
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' || hits.length === 0) return
    event.preventDefault()
    list?.focus()
    choose(0)
  }

  $effect(() => {
    if (!search.wantsFocus) return
    search.wantsFocus = false
    field.focus()
    field.select()
  })
</script>

<form class="bar" role="search" aria-label="The timeline’s steps" onsubmit={submit}>
  <select aria-label="Search by" bind:value={search.by} onchange={submit}>
    <option value="text">Text</option>
    <option value="opcode">Opcode</option>
    <option value="callee">Callee</option>
  </select>
  <input
    bind:this={field}
    bind:value={search.text}
    class="grow mono"
    aria-label="Search the timeline"
    placeholder={EXAMPLES[search.by]}
    spellcheck="false"
    {onkeydown}
  />
  <button>Search</button>
  <label><input type="checkbox" bind:checked={search.everywhere} /> All functions</label>
  <label title="Leave out the steps at which only the number of matches changes">
    <input type="checkbox" bind:checked={search.edgesOnly} /> Skip count changes
  </label>
  {#if hits.length > 0}<span class="muted">{counted(hits.length, 'step')} in {covered}</span>{/if}
</form>
{#if found.error}
  <p class="empty">{found.error}</p>
{:else if !asked}
  <p class="empty">Finds each step at which a text, an opcode or a callee appears or disappears.</p>
{:else if !result}
  <p class="empty">Searching…</p>
{:else}
  {#if hits.length === 0}
    <p class="empty">No step searched in {covered} has the {asked.search.by} “{clip(asked.search.text, 80)}”.</p>
  {:else}
    <VirtualList bind:this={list} label="Steps found" count={hits.length} {current} onchoose={choose}>
      {#snippet row(index)}
        {const hit = $derived(hits[index])}
        <span class="step muted">{hit.step}</span>
        <span class="pass clip" title={hit.pass}>{passName(hit.pass)}</span>
        <span class="change" style:color={hit.after > hit.before ? 'var(--added)' : 'var(--removed)'}>
          {describeHit(hit)}
        </span>
        {#if !asked.function}<code class="pass clip" title={hit.function}>@{readable(hit.function)}</code>{/if}
        <code class="clip grow muted" title={clip(hit.example.text, 2000)}>
          {clip(withBriefNames(hit.example.text), 300)}
        </code>
      {/snippet}
    </VirtualList>
  {/if}
  <Footnotes notes={[result.coverage.notice, cutOff, asked.isBusy ? UNFINISHED : null]} />
{/if}

<style>
  input.grow {
    min-width: 12ch;
  }

  .bar > :not(input, select) {
    flex: none;
  }

  .step {
    flex: none;
    min-width: 5ch;
    text-align: right;
  }

  .pass {
    flex: 0 0 17%;
  }

  .change {
    flex: 0 0 14ch;
  }
</style>

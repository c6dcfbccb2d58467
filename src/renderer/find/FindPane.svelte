<!-- The matches of a text in the module, or the uses of a name. -->
<script lang="ts">
  import type { Match, Matches } from '../../shared/api/reading'
  import { clip } from '../../shared/display/fit-text'
  import { counted, grouped } from '../../shared/display/format'
  import { nameIn } from '../../shared/display/names'
  import FunctionName from '../functions/FunctionName.svelte'
  import { latestOnly } from '../state/latest'
  import { messages } from '../state/messages.svelte'
  import { briefly, withBriefNames } from '../state/names.svelte'
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { onLeavingField } from '../ui/rows'
  import { finding, type FindRequest } from './finding.svelte'
  import { localUses } from './local-uses'

  type Found = Omit<Matches, 'rows'> & { rows: (Match & { lineId?: number })[] }

  async function search(request: FindRequest): Promise<Found> {
    if ('text' in request) return window.irscope.findText(request)
    const { at, usesOf } = request
    if (typeof usesOf === 'string') return window.irscope.uses({ at, name: usesOf })
    return { step: at.step, rows: localUses(await window.irscope.code(at), usesOf), more: false }
  }

  const found = query(() => finding.request, search)
  const rows: Found['rows'] = $derived(found.value?.rows ?? [])
  const request = $derived(found.argument)
  const isPending = $derived(JSON.stringify(finding.request ?? undefined) !== JSON.stringify(request))
  let text = $derived(finding.request && 'text' in finding.request ? finding.request.text : '')
  let current = $derived((void rows, -1))
  let input: HTMLInputElement
  let list = $state<VirtualList>()

  $effect(() => {
    if (finding.wantsField) input.select()
    finding.wantsField = false
  })

  $effect(() => {
    if (request && 'usesOf' in request) list?.focus()
  })

  const submit = latestOnly()

  function choose(index: number): void {
    const [match, step] = [rows.at(index), found.value?.step ?? 0]
    if (!match || !request) return
    const { at } = request
    const target = 'usesOf' in request ? request.usesOf : null
    current = index
    panes.view = 'Code'
    if (typeof target === 'number') return selection.go(at, target, match.lineId)
    submit(() =>
      messages.attempt(async () => {
        const place = await window.irscope.locate({ step, line: match.line })
        if (!place?.lineId) return selection.showText({ step, line: match.line }, target)
        selection.go({ function: place.function, step: at.step, rewrite: null }, target ?? place.lineId, place.lineId)
      }),
    )
  }

  const onkeydown = onLeavingField(() => {
    choose(0)
    list?.focus()
  })

  /** A name that the match lies in stays raw, or the match would not show. */
  const shownBefore = ({ before }: Match): string => (/@\S*$/.test(before) ? before : withBriefNames(before))

  const shownText = (match: Match): string =>
    request && 'usesOf' in request && match.text[0] === '@' ? `@${briefly(nameIn(match.text))}` : clip(match.text, 200)
</script>

<div class="bar">
  <input
    bind:this={input}
    bind:value={text}
    type="search"
    aria-label="Find in the module"
    placeholder="Find in the module"
    spellcheck="false"
    oninput={() => (finding.request = text ? { at: selection.scope, text } : null)}
    {onkeydown}
  />
  <span class="muted clip" role="status">
    {#if isPending && !found.error}Searching…{:else if request && found.value}
      {found.value.more ? 'The first' : ''}
      {'text' in request ? `${grouped(rows.length)} found` : counted(rows.length, 'use')}
      {request.at.step === 0 ? 'in the input' : `after step ${grouped(request.at.step)}`}
    {/if}
  </span>
</div>
{#if found.error}
  <p class="empty">{found.error}</p>
{:else if !request}
  <p class="empty">Type above to search every function, global and node, or press <kbd>Shift+F12</kbd> on a name.</p>
{:else if rows.length > 0}
  <VirtualList bind:this={list} label="Found" count={rows.length} {current} onchoose={choose}>
    {#snippet row(index)}
      {const match = $derived(rows[index])}
      <span class="line mono muted">{match.line}</span>
      <code class="clip grow">{shownBefore(match)}<mark>{shownText(match)}</mark>{withBriefNames(match.after)}</code>
      {#if match.function !== null}
        <span class="function clip"><FunctionName name={match.function} /></span>
      {/if}
    {/snippet}
  </VirtualList>
{/if}

<style>
  .bar input {
    flex: 0 1 320px;
    height: 22px;
  }

  .line {
    min-width: 6ch;
    margin-right: var(--space-2);
    text-align: right;
  }

  code.clip {
    white-space: pre;
  }

  mark {
    border-radius: 2px;
    background: var(--occurrence);
    color: inherit;
  }

  .function {
    flex: 0 0 28%;
  }
</style>

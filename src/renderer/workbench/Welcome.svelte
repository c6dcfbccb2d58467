<script lang="ts">
  import { SAMPLES } from '../../shared/samples'
  import { RECORDING } from '../record/commands'
  import { app } from '../state/app.svelte'
  import { status } from '../state/status.svelte'
  import Icon from '../ui/Icon.svelte'
  import { OPENING } from './app-commands'
  import { openRecent } from './files'
  import { openSample } from './place.svelte'
  import Progress from './Progress.svelte'

  const SHOWN_RECENT = 6
  const recent = $derived(
    app.state.recent.slice(0, SHOWN_RECENT).map((path) => /^(.*?)[\\/]?([^\\/]*)$/s.exec(path) ?? []),
  )
</script>

<svelte:window onpaste={(event) => (event.target as Element).closest('dialog') || OPENING.paste.run()} />

<main>
  <div class="page">
    <h1>irscope</h1>
    <p class="motto">Read and run LLVM IR, see what each pass does to it, and find the one that broke it.</p>
    {#if status.job}
      <div class="row"><Progress /></div>
    {:else}
      <div class="row">
        <button class="primary" onclick={OPENING.open.run}><Icon name="open" /> Open a file</button>
        <button onclick={OPENING.paste.run}><Icon name="copy" /> Paste IR</button>
        <button onclick={RECORDING.record.run}><Icon name="record" /> Record a command</button>
      </div>
      <p class="muted">
        Or drop one here: <code>.ll</code>, <code>.bc</code>, a pass log, a dump folder, or an <code>.irdb</code> recording.
      </p>

      {#if recent.length > 0}
        <h2 class="heading">Recent</h2>
        <ul>
          {#each recent as [path, folder, name], index (path)}
            <li>
              <button class="link clip" title={path} onclick={() => openRecent(index)}>{name}</button>
              <span class="muted clip grow">{folder}</span>
            </li>
          {/each}
        </ul>
      {/if}

      <h2 class="heading">Samples</h2>
      <div class="samples">
        {#each SAMPLES as sample (sample.file)}
          <button onclick={() => openSample(sample)}>
            <b>{sample.title}</b>
            <span class="muted">{sample.summary}</span>
          </button>
        {/each}
      </div>

      <p class="how muted">
        To get IR from C or C++: <code>clang -S -emit-llvm -Xclang -disable-O0-optnone file.c</code><br />
        From Rust: <code>rustc --emit=llvm-ir file.rs</code><br />
        <kbd>Ctrl+K</kbd> lists every command.
      </p>
    {/if}
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    overflow: auto;
  }

  .page {
    width: min(760px, 100%);
    margin: auto;
    padding: var(--space-6);
  }

  h1 {
    margin: 0;
    font: 600 28px var(--font-code);
  }

  h2 {
    margin: var(--space-6) 0 var(--space-3);
  }

  .motto {
    margin: var(--space-2) 0 var(--space-6);
    font-size: var(--text-size-large);
  }

  .row,
  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .row button {
    gap: var(--space-3);
    height: 32px;
    padding: 0 var(--space-5);
  }

  ul {
    margin: 0;
    padding: 0;
    line-height: 24px;
  }

  .samples {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(210px, 1fr));
    gap: var(--space-3);
  }

  .samples button {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    height: auto;
    padding: var(--space-4);
    text-align: left;
    white-space: normal;
  }

  .how {
    margin-top: var(--space-6);
    line-height: 2;
  }

  .how code {
    color: var(--text);
    user-select: all;
  }
</style>

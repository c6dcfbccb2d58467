<script lang="ts">
  import { RECORDING } from '../record/commands'
  import { status } from '../state/status.svelte'
  import Icon from '../ui/Icon.svelte'
  import { chooseFile } from './files'
  import Progress from './Progress.svelte'
</script>

<main>
  <h1>irscope</h1>
  {#if status.job}
    <div class="progress"><Progress /></div>
  {:else}
    <p>Read LLVM IR, and see what each pass does to it, rewrite by rewrite.</p>
    <button class="primary" onclick={chooseFile}><Icon name="open" /> Open a file</button>
    <button onclick={RECORDING.record.run}><Icon name="record" /> Record a command</button>
    <p class="muted">
      or drop one here: <code>.ll</code>, <code>.bc</code>, a pass log, a dump folder, or a saved <code>.irdb</code> recording
    </p>
    <p class="how muted">
      To get IR from C or C++<br />
      <code>clang -S -emit-llvm -Xclang -disable-O0-optnone file.c</code>
    </p>
  {/if}
</main>

<style>
  main {
    margin: auto;
    padding-bottom: 10vh;
    text-align: center;
  }

  h1 {
    margin: 0;
    font: 600 28px var(--font-code);
  }

  p {
    margin: var(--space-4) 0;
  }

  h1 + p {
    margin-bottom: var(--space-6);
    font-size: var(--text-size-large);
  }

  button {
    gap: var(--space-3);
    height: 32px;
    padding: 0 var(--space-5);
  }

  .how {
    margin-top: 48px;
    line-height: 2;
  }

  .how code {
    color: var(--text);
    user-select: all;
  }

  .progress {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-top: var(--space-5);
  }
</style>

<script lang="ts">
  import type { OpenDocument } from '../../shared/model/timeline'
  import PipelineButtons from '../pipeline/PipelineButtons.svelte'
  import { MOVING } from '../run/commands'
  import { panes } from '../state/panes.svelte'
  import Icon from '../ui/Icon.svelte'
  import { FAULT_FINDING } from '../verdicts/commands'
  import { HELP } from './app-commands'
  import { isEnabled } from './command'
  import CommandButton from './CommandButton.svelte'
  import { commands } from './commands'
  import { chooseFile, saveAs } from './files'
  import Progress from './Progress.svelte'

  const { document }: { document: OpenDocument } = $props()

  /** Like its key, each button steps through the passes, or else through a run. */
  const STEPS = [
    ['reverse', commands.reverse, MOVING.reverse],
    ['backOver', commands.stepBack, MOVING.backOver],
    ['over', commands.over, MOVING.over],
    ['into', commands.into, MOVING.into],
    ['out', commands.out, MOVING.out],
    ['continue', commands.continue, MOVING.resume],
  ] as const
</script>

<header class="bar">
  <button class="quiet" onclick={chooseFile}><Icon name="open" /> Open</button>
  <h1 class="clip" title={document.savedAs ? `Recording: ${document.savedAs}` : document.path}>{document.name}</h1>
  <span class="rule"></span>
  <PipelineButtons />
  <span class="rule"></span>
  <div role="group" aria-label="Stepping">
    {#each STEPS as [icon, ofPasses, ofRun] (icon)}
      <CommandButton command={isEnabled(ofRun) ? ofRun : ofPasses} {icon} />
    {/each}
  </div>
  <span class="rule"></span>
  <button
    class="find"
    title="Find the step that makes the program go wrong (Ctrl+B)"
    onclick={FAULT_FINDING.findCulprit.run}
  >
    <Icon name="bug" /> <span class="clip">Find the pass that broke it</span>
  </button>
  <span class="grow"></span>
  <Progress />
  <button class="quiet" title="Save As" onclick={saveAs}><Icon name="save" /> <span class="word">Save As</span></button>
  <button class="quiet" title="Export report" onclick={() => (panes.dialog = 'export')}>
    <Icon name="export" /> <span class="word">Export report</span>
  </button>
  <span class="rule"></span>
  <div role="group" aria-label="Panes">
    <CommandButton command={commands.dock} icon="dock" />
    <CommandButton command={commands.inspector} icon="inspector" />
    <CommandButton command={HELP.palette} icon="keys" />
  </div>
</header>

<style>
  header {
    height: 38px;
  }

  h1 {
    max-width: 24%;
    margin: 0;
    font-size: inherit;
  }

  div {
    display: flex;
    gap: var(--space-1);
  }

  /* Where room is short, its words go first. */
  .find {
    flex-shrink: 100000;
    min-width: 37px;
  }

  /* These make room for the name of a job. */
  @media (max-width: 1400px) {
    header:has(:global(progress)) .word {
      display: none;
    }
  }

  .rule {
    height: 18px;
    border-left: 1px solid var(--border);
  }
</style>

<script lang="ts">
  import { questions } from '../state/question.svelte'
  import Dialog from '../ui/Dialog.svelte'

  let dialog = $state<Dialog>()

  function onclose(): void {
    questions.open?.answer(false)
    questions.open = null
  }

  function agree(): void {
    questions.open?.answer(true)
    dialog?.close()
  }
</script>

{#if questions.open}
  <Dialog bind:this={dialog} title={questions.open.title} {onclose}>
    <p>{questions.open.text}</p>
    <div class="buttons">
      <button onclick={() => dialog?.close()}>Cancel</button>
      <button class="primary" onclick={agree}>{questions.open.action}</button>
    </div>
  </Dialog>
{/if}

<style>
  p {
    width: 380px;
  }
</style>

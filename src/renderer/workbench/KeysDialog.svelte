<script lang="ts">
  import Dialog from '../ui/Dialog.svelte'
  import { COMMAND_GROUPS } from './commands'

  const { onclose }: { onclose: () => void } = $props()
</script>

<Dialog title="Keys" {onclose}>
  <div class="groups">
    {#each Object.entries(COMMAND_GROUPS) as [title, group] (title)}
      <section>
        <h3 class="heading">{title}</h3>
        <dl>
          {#each Object.values(group) as { label, keys } (label)}
            <dt>{label}</dt>
            <dd>
              {#each keys as key (key)}<kbd>{key}</kbd>{/each}
            </dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-6);
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: var(--space-2) var(--space-4);
    margin-bottom: 0;
  }

  dd {
    display: flex;
    justify-content: end;
    gap: var(--space-2);
    margin: 0;
  }
</style>

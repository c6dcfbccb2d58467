<script lang="ts">
  import Dialog from '../ui/Dialog.svelte'
  import { commandsIn, MENUS } from './menus'

  const { onclose }: { onclose: () => void } = $props()
</script>

<Dialog title="Keys" {onclose}>
  <div class="groups">
    {#each Object.keys(MENUS) as title (title)}
      <section>
        <h3 class="heading">{title}</h3>
        <dl>
          {#each commandsIn(title).filter(({ keys }) => keys.length > 0) as { label, keys } (label)}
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

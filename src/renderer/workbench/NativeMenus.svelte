<!-- Keeps the native menus in step with the commands. -->
<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import { describeMenus, runKey, runMenuItem } from './menus'

  /** While a key is held, nobody looks at a menu. */
  const PAUSE_MS = 120

  const send = (): Promise<void> => window.irscope.setMenus(describeMenus()).catch(messages.fail)

  $effect(() => {
    describeMenus()
    const timer = setTimeout(send, PAUSE_MS)
    return () => clearTimeout(timer)
  })

  window.irscope.onMenu((index) => {
    runMenuItem(index)
    // A click ticks the item, whether or not the command agrees.
    void send()
  })
</script>

<svelte:window onkeydown={runKey} />

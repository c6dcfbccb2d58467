<script lang="ts">
  import GraphView from './GraphView.svelte'
</script>

<GraphView
  label="Type graph"
  source={window.irscope.typeGraph}
  edge="contains, at byte offset +n"
  overview="The module’s structs"
  empty="The module uses no struct types at this step. Those that it uses appear here, with their fields and offsets."
/>

<script lang="ts">
  import GraphView from './GraphView.svelte'
</script>

<GraphView
  label="Metadata graph"
  source={window.irscope.metadataGraph}
  edge="has as operand"
  overview="From the function’s attachments"
  empty="This function has no metadata attached. Select a node such as !0 in the file (press F), or compile with -g for debug information."
/>

<script lang="ts">
  import GraphView from './GraphView.svelte'
</script>

<GraphView
  label="Use-def graph"
  source={window.irscope.useDefGraph}
  edge="used as operand n"
  overview="From the returns, stores and calls"
  empty="This function has no returns, stores or calls to start from. Select a value in the code to see its operands and users."
/>

<!-- The one mark for a link that was worked out, and not told. -->
<script lang="ts">
  const HINT = 'Worked out from structure: the source does not say which instruction is which'
</script>

<span title={HINT}>inferred</span>

<style>
  span {
    flex: none;
    padding: 0 var(--space-2);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--text-size-small);
    line-height: 1.3;
  }
</style>

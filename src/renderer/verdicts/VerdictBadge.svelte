<!-- A verdict, told by its sign as well as by its colour. -->
<script lang="ts">
  import type { Verdict } from '../../shared/model/check'

  /** Without `text`, it shows the sign alone. */
  const { verdict, text = '' }: { verdict: Verdict; text?: string } = $props()

  const LOOKS = {
    proved: { sign: '✓', meaning: 'Proved: it is right for every input' },
    tested: { sign: '≈', meaning: 'Tested: it is right for the inputs that were tried' },
    unknown: { sign: '?', meaning: 'Unknown: it could not be judged' },
    refuted: { sign: '✗', meaning: 'Refuted: it is wrong for some input' },
  }
</script>

<span class={verdict} role="img" aria-label={text || verdict} title={LOOKS[verdict].meaning}>
  {LOOKS[verdict].sign}
  {text}
</span>

<style>
  span {
    flex: none;
    min-width: 18px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-bar);
    color: var(--text);
    font-size: var(--text-size-small);
    text-align: center;
    white-space: nowrap;
  }

  .proved {
    background: var(--added-surface);
    color: var(--added);
  }

  .unknown {
    background: var(--warning-surface);
    color: var(--warning);
  }

  .refuted {
    background: var(--error);
    color: var(--on-accent);
    font-weight: 600;
  }
</style>

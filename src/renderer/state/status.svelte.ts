import type { Status } from '../../shared/model/timeline'

/** The engine's status. Each part has its own signal, so that progress does not wake those who read the rest. */
class EngineStatus {
  /** Null until the engine first answers. */
  current = $state.raw<Status | null>(null)
  readonly document = $derived(this.current?.document ?? null)
  readonly job = $derived(this.current?.job ?? null)
  readonly revision = $derived(this.current?.revision ?? 0)
  readonly generation = $derived(this.current?.generation ?? 0)
  readonly error = $derived(this.current?.error ?? null)
}

export const status = new EngineStatus()

/** What passes between the preload and the other processes, beneath the API. */
import type { AppState } from './api/app'
import type { Status } from './model/timeline'

/** Carries calls between the preload and the main process. */
export const APP_CHANNEL = 'app'
/** Carries a port for the engine, so that queries skip the main process. */
export const PORT_CHANNEL = 'engine-port'

/** A job takes as long as it takes. Calls are rejected when their process ends. */
export const NO_TIMEOUT = -1

export interface AppEvents {
  menu(index: number): void
  appStateChanged(state: AppState): void
  engineRestarted(): void
}

export interface EngineEvents {
  statusChanged(status: Status): void
}

import type { AppState } from '../../shared/api/app'

class App {
  state = $state.raw<AppState>({ theme: 'system', recent: [], changedOnDisk: false })
}

/** What the main process knows. */
export const app = new App()

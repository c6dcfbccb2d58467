import type { Position, Target } from '../../shared/api'

/** What stands for `target` at `at`. The selection moves there too, but a pane that waited for it would flicker. */
export const successorOf = async (at: Position, target: Target): Promise<Target> =>
  typeof target === 'number' ? window.irscope.follow({ at, id: target }) : target

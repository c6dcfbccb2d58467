import { createBirpc } from 'birpc'
import type { Diagram, Layout } from '../../shared/layout/geometry'

const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' })

const remote = createBirpc<{ arrange(diagram: Diagram, remembers: boolean): Layout }>(
  {},
  {
    post: (message) => worker.postMessage(message),
    on: (receive) => worker.addEventListener('message', ({ data }) => receive(data)),
  },
)

/** Lays a graph out away from the page's thread. If it `remembers`, it keeps to the drawing before. */
export const arrange = (diagram: Diagram, remembers: boolean): Promise<Layout> => remote.arrange(diagram, remembers)

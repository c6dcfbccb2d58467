import { createBirpc } from 'birpc'
import type { Arrange } from './scene'

const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' })

const remote = createBirpc<{ layout: Arrange }>(
  {},
  {
    post: (message) => worker.postMessage(message),
    on: (receive) => worker.addEventListener('message', ({ data }) => receive(data)),
  },
)

/** Lays a graph out away from the page's thread. */
export const arrange: Arrange = (nodes, links) => remote.layout(nodes, links)

import { createBirpc } from 'birpc'
import type { Diagram, Layout, LayoutMemory } from '../../shared/layout/geometry'
import { layout } from '../../shared/layout/layout'

let last: LayoutMemory | undefined

function arrange(diagram: Diagram, remembers: boolean): Layout {
  const { memory, ...drawing } = layout(diagram, remembers ? last : undefined)
  last = memory
  return drawing
}

createBirpc(
  { arrange },
  {
    post: (message) => postMessage(message),
    on: (receive) => addEventListener('message', ({ data }) => receive(data)),
  },
)

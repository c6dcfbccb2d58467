import { createBirpc } from 'birpc'
import { layout } from '../../shared/layout/layout'

createBirpc(
  { layout },
  {
    post: (message) => postMessage(message),
    on: (receive) => addEventListener('message', ({ data }) => receive(data)),
  },
)

import { once } from 'node:events'
import { createServer } from 'node:http'
import { test as base } from './app'

export const test = base.extend({
  /** A server of the test's own, which counts the connections made to it. */
  server: async ({}, use) => {
    let connections = 0
    const listener = createServer((_request, response) => response.end('reached')).listen(0, '127.0.0.1')
    listener.on('connection', () => connections++)
    await once(listener, 'listening')
    const { port } = listener.address()
    await use({ port, url: `http://127.0.0.1:${port}/`, connections: () => connections })
    listener.close()
  },
})

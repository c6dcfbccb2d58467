import { type BirpcReturn, createBirpc } from 'birpc'
import type { WebContents } from 'electron'
import * as v from 'valibot'
import { type AppApi, appCalls } from '../../shared/api'
import { APP_CHANNEL, type AppEvents, NO_TIMEOUT, PORT_CHANNEL } from '../../shared/channels'
import type { Engine } from './engine'
import { isFromPage } from './security'
import { validated } from './validate'

/** Only the preload calls `openDropped`, with the path of a file that the user dropped. */
export type PageHandlers = AppApi & { openDropped(path: string): Promise<void> }

/** Answers the page's calls to the app, and hands the port for its other calls to the engine. */
export function connectPage(contents: WebContents, engine: Engine, handlers: PageHandlers): BirpcReturn<AppEvents> {
  contents.ipc.on(PORT_CHANNEL, (event) => {
    if (isFromPage(event) && event.ports[0]) engine.servePage(event.ports[0])
  })
  return createBirpc(validated({ ...appCalls, openDropped: { schema: v.string() } }, handlers), {
    post: (message) => contents.isDestroyed() || contents.send(APP_CHANNEL, message),
    on: (receive) => contents.ipc.on(APP_CHANNEL, (event, message) => isFromPage(event) && receive(message)),
    timeout: NO_TIMEOUT,
  })
}

import { type BirpcReturn, createBirpc } from 'birpc'
import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { appCalls, type Bridge, engineCalls } from '../shared/api'
import type { AppState } from '../shared/api/app'
import { APP_CHANNEL, type AppEvents, type EngineEvents, NO_TIMEOUT, PORT_CHANNEL } from '../shared/channels'
import type { Status } from '../shared/model/timeline'

type Calls = Record<string, (argument?: unknown) => Promise<unknown>>

const statusListeners: ((status: Status) => void)[] = []
const menuListeners: ((index: number) => void)[] = []
const appListeners: ((state: AppState) => void)[] = []

function connectToEngine(): BirpcReturn<Calls, EngineEvents> {
  const { port1, port2 } = new MessageChannel()
  ipcRenderer.postMessage(PORT_CHANNEL, null, [port2])
  return createBirpc<Calls, EngineEvents>(
    { statusChanged: (status) => statusListeners.forEach((listener) => listener(status)) },
    {
      post: (message) => port1.postMessage(message),
      on: (receive) => void (port1.onmessage = ({ data }) => receive(data)),
      off: () => port1.close(),
      timeout: NO_TIMEOUT,
    },
  )
}

let engine = connectToEngine()

const app = createBirpc<Calls, AppEvents>(
  {
    menu: (index) => menuListeners.forEach((listener) => listener(index)),
    appStateChanged: (state) => appListeners.forEach((listener) => listener(state)),
    engineRestarted() {
      engine.$close(new Error('The engine stopped before it could answer.'))
      engine = connectToEngine()
    },
  },
  {
    post: (message) => ipcRenderer.send(APP_CHANNEL, message),
    on: (receive) => ipcRenderer.on(APP_CHANNEL, (_event, message) => receive(message)),
    timeout: NO_TIMEOUT,
  },
)

function forward(calls: object, target: () => Calls): Calls {
  return Object.fromEntries(Object.keys(calls).map((name) => [name, (argument) => target()[name](argument)]))
}

const ownCalls: Omit<Bridge, keyof typeof engineCalls | keyof typeof appCalls> = {
  async openDropped(file) {
    // Only a file that the user dropped has a path: the page cannot make one up.
    const path = webUtils.getPathForFile(file)
    if (!path) throw new Error(`${file.name} is not a file on disk.`)
    await app.openDropped(path)
  },
  onStatus: (listener) => void statusListeners.push(listener),
  onAppState: (listener) => void appListeners.push(listener),
  onMenu: (listener) => void menuListeners.push(listener),
}

contextBridge.exposeInMainWorld('irscope', {
  ...forward(engineCalls, () => engine),
  ...forward(appCalls, () => app),
  ...ownCalls,
})

/** The entry of the utility process that holds one window's session. */
import { type BirpcReturn, createBirpc } from 'birpc'
import type { MessagePortMain } from 'electron'
import { setFlagsFromString } from 'node:v8'
import { engineCalls, type ReportOptions } from '../../shared/api'
import { type EngineEvents, NO_TIMEOUT } from '../../shared/channels'
import type { Status } from '../../shared/timeline'
import { Session } from '../service/session'
import type { RecordingControl } from './recording-calls'
import { validated } from './validate'

/** What only the main process may ask for, since it names files. */
export interface EngineControl extends RecordingControl {
  /** Gives whether it opened. If not, the old file stays, and the status says why. */
  open(path: string): Promise<boolean>
  /** Carries on from an engine that died with the status `last`. */
  takeOver(last: Status, notice: string, path: string | null): Promise<void>
  saveAs(path: string): Promise<void>
  exportReport(path: string, options: ReportOptions): Promise<void>
  openOther: Session['openOther']
  sourcePath: Session['changes']['sourcePath']
  allowSource: Session['changes']['allowSource']
  close(): Promise<void>
}

// By default the heap may grow to several times what is live, which for a large module is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=40')

const { parentPort } = process
const session = new Session({ scratch: process.argv[2], onStatus: announce })
let page: BirpcReturn<EngineEvents> | undefined
let opening = Promise.resolve()
let inherited = { revision: 0, generation: 0, notice: null as string | null }

/** The counters go on rising across a restart, so that the page drops what it had from the engine before. */
function continued(status: Status): Status {
  return {
    ...status,
    revision: status.revision + inherited.revision,
    generation: status.generation + inherited.generation,
    error: status.error ?? inherited.notice,
  }
}

function announce(status: Status): void {
  for (const listener of [page, main]) void listener?.statusChanged.asEvent(continued(status))
}

const control: EngineControl = {
  async open(path) {
    inherited.notice = null
    const before = session.status().document?.id
    await (opening = session.open(path))
    return session.status().document?.id !== before
  },
  async takeOver(last, notice, path) {
    inherited = { revision: last.revision + 1, generation: last.generation + 1, notice }
    if (path) await (opening = session.open(path))
    announce(session.status())
  },
  saveAs: (path) => session.saveAs(path),
  exportReport: (path, options) => session.exportReport(path, options),
  openOther: (path) => session.openOther(path),
  sourcePath: (source) => session.changes.sourcePath(source),
  allowSource: (named, path) => session.changes.allowSource(named, path),
  record: (command, functions) => session.recorded.record(command, functions),
  recordedCommand: async () => session.recorded.facts(),
  trust: async () => session.recorded.trust(),
  moduleText: async (step) => (await session.recorded.moduleAt(step)).toString(),
  saveModule: (path, step) => session.recorded.saveModule(path, step),
  close: () => session.close().then(() => announce(session.status())),
}

const main = createBirpc<EngineEvents, EngineControl>(control, {
  post: (message) => parentPort.postMessage(message),
  on: (receive) => parentPort.on('message', ({ data, ports }) => (ports[0] ? void servePage(ports[0]) : receive(data))),
  timeout: NO_TIMEOUT,
})

async function servePage(port: MessagePortMain): Promise<void> {
  // Otherwise the page would first be told that no file is open.
  await opening
  const calls = validated(engineCalls, session.calls)
  calls.status = () => continued(session.status())
  page = createBirpc(calls, {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
    timeout: NO_TIMEOUT,
  })
  port.start()
  announce(session.status())
}

/** The entry of the utility process that holds one window's session. */
import { type BirpcReturn, createBirpc } from 'birpc'
import type { MessagePortMain } from 'electron'
import { isDeepStrictEqual } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { engineCalls, type ReportOptions } from '../../shared/api'
import { type EngineEvents, NO_TIMEOUT } from '../../shared/channels'
import { messageOf } from '../../shared/message-of'
import type { Status } from '../../shared/model/timeline'
import { NeedsForce } from '../service/destination'
import type { Keepsake } from '../service/recovery'
import type { PdfPrinter } from '../service/report/make'
import { Session } from '../service/session'
import type { RecordingControl } from './recording-calls'
import { validated } from './validate'

/** What only the main process may ask for, since it names files. */
export interface EngineControl extends RecordingControl {
  /** Gives whether it opened. If not, the old file stays, and the status says why. */
  open(path: string): Promise<boolean>
  takeOver: Session['takeOver']
  tell(message: string): void
  /** Gives null, or why the file is not replaced without `force`. */
  saveAs(path: string, force: boolean): Promise<string | null>
  exportReport(path: string, options: ReportOptions): Promise<void>
  openOther: Session['openOther']
  sourcePath: Session['changes']['sourcePath']
  allowSource: Session['changes']['allowSource']
  close(): Promise<void>
}

/** What the main process must know for the engine's death. */
export interface EngineWarnings {
  keep(keepsake: Keepsake | null): void
  /** It asks to be ended. */
  cannotGoOn(reason: string): void
}

// By default the heap may grow to several times what is live, which for a large module is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=40')

const { parentPort } = process
const session = new Session({ scratch: process.argv[2], onStatus: announce, onKeepsake: keep })
let page: BirpcReturn<EngineEvents> | undefined
let opening: Promise<unknown> = Promise.resolve()
let kept: Keepsake | null = null

function announce(status: Status): void {
  for (const listener of [page, main]) void listener?.statusChanged.asEvent(status)
}

function keep(keepsake: Keepsake | null): void {
  if (!isDeepStrictEqual(keepsake, kept)) void main.keep.asEvent((kept = keepsake))
}

/** After any error. A session that cannot tell its status has lost its private recording, as to a full disk. */
function checkHealth(): void {
  try {
    session.status()
  } catch (error) {
    void main.cannotGoOn.asEvent(messageOf(error))
  }
}

process.on('unhandledRejection', (error) => {
  console.error(error)
  checkHealth()
})

const control: EngineControl = {
  async open(path) {
    const before = session.status().document?.id
    await (opening = session.open(path))
    return session.status().document?.id !== before
  },
  takeOver: (...state) => (opening = session.takeOver(...state)),
  tell: (message) => session.fail(message),
  async saveAs(path, force) {
    try {
      await session.saveAs(path, force)
      return null
    } catch (error) {
      if (error instanceof NeedsForce) return error.reason
      throw error
    }
  },
  exportReport: (path, options) => session.exportReport(path, options, (html) => main.printPdf(html)),
  openOther: (path) => session.openOther(path),
  sourcePath: (source) => session.changes.sourcePath(source),
  allowSource: (named, path) => session.changes.allowSource(named, path),
  record: (command, functions) => session.recorded.record(command, functions),
  recordedCommand: async () => session.recorded.facts(),
  trust: async () => session.recorded.trust(),
  findCulprit: (request) => session.verdicts.findCulprit(request),
  moduleText: async (step) => (await session.recorded.moduleAt(step)).toString(),
  saveModule: (path, step) => session.recorded.saveModule(path, step),
  close: () => session.close(),
}

const main = createBirpc<EngineEvents & EngineWarnings & { printPdf: PdfPrinter }, EngineControl>(control, {
  post: (message) => parentPort.postMessage(message),
  on: (receive) => parentPort.on('message', ({ data, ports }) => (ports[0] ? void servePage(ports[0]) : receive(data))),
  timeout: NO_TIMEOUT,
  onFunctionError: checkHealth,
})

async function servePage(port: MessagePortMain): Promise<void> {
  // Otherwise the page would first be told that no file is open.
  await opening
  page = createBirpc(validated(engineCalls, session.calls), {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
    timeout: NO_TIMEOUT,
    onFunctionError: checkHealth,
  })
  port.start()
  announce(session.status())
}

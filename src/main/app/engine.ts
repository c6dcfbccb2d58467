import { type BirpcReturn, createBirpc } from 'birpc'
import { type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron'
import { constants } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { type EngineEvents, NO_TIMEOUT } from '../../shared/channels'
import type { Keepsake } from '../service/recovery'
import type { EngineControl, EngineWarnings } from './engine-process'
import { printPdf } from './pdf'
import { removeScratch } from './scratch'

/** How long a busy engine gets to close in good order. All it can lose is scratch. */
const GRACE_MS = 1000

const running = new Set<Promise<void>>()

/** Resolves once every engine has been stopped and its scratch folder is gone. */
export async function enginesEnded(): Promise<void> {
  await Promise.allSettled(running)
}

/** A window's engine, as the main process sees it. Its scratch folder and its keepsake outlast a process that dies. */
export class Engine {
  keepsake: Keepsake | null = null
  private process: EngineProcess
  private stopping = false

  /** `onCrash` gets a sentence that says why. */
  constructor(
    readonly scratch: string,
    private readonly events: EngineEvents & Pick<EngineWarnings, 'keep'>,
    private readonly onCrash: (cause: string) => void,
  ) {
    this.process = this.start()
  }

  get control(): EngineProcess['control'] {
    return this.process.control
  }

  keep(keepsake: Keepsake | null): void {
    if (!this.stopping) this.events.keep((this.keepsake = keepsake))
  }

  /** After a crash. */
  restart(): void {
    this.process = this.start()
  }

  servePage(port: MessagePortMain): void {
    this.process.child.postMessage(null, [port])
  }

  /** Ends the process once `writing`, which the user asked for, is done. */
  stop(writing: Promise<unknown>): void {
    this.keep(null)
    this.stopping = true
    const stopped = this.end(writing).finally(() => running.delete(stopped))
    running.add(stopped)
  }

  private async end(writing: Promise<unknown>): Promise<void> {
    const { child, control, exited } = this.process
    await writing
    await Promise.race([Promise.allSettled([control.close()]), setTimeout(GRACE_MS)])
    // A process that is still starting cannot be killed.
    if (!child.kill()) child.once('spawn', () => child.kill())
    await exited
    await removeScratch(this.scratch)
  }

  private start(): EngineProcess {
    const child = utilityProcess.fork(join(import.meta.dirname, 'engine.cjs'), [this.scratch], {
      serviceName: 'irscope engine',
    })
    let cause: string | undefined
    const warnings: EngineWarnings = {
      keep: (keepsake) => this.keep(keepsake),
      cannotGoOn(reason) {
        cause = `The engine had to stop: ${reason}.`
        child.kill()
      },
    }
    const control = createBirpc<EngineControl, EngineEvents & EngineWarnings & { printPdf: typeof printPdf }>(
      { ...this.events, ...warnings, printPdf },
      {
        post: (message) => child.postMessage(message),
        on: (receive) => child.on('message', receive),
        timeout: NO_TIMEOUT,
      },
    )
    const exited = new Promise<number>((resolve) => child.once('exit', resolve)).then((exitCode) => {
      control.$close(new Error('The engine stopped before it had finished.'))
      if (!this.stopping) this.onCrash(cause ?? causeOf(exitCode))
    })
    return { child, control, exited }
  }
}

interface EngineProcess {
  child: UtilityProcess
  control: BirpcReturn<EngineControl, EngineEvents & EngineWarnings>
  exited: Promise<void>
}

function causeOf(exitCode: number): string {
  // Chromium traps where the heap is full or an allocation fails, and tells no more than that.
  if (exitCode === constants.signals.SIGTRAP) return 'The engine crashed, most likely because it ran out of memory.'
  if (exitCode === constants.signals.SIGKILL) return 'The engine was killed, perhaps for lack of memory.'
  return `The engine stopped unexpectedly (exit code ${exitCode}).`
}

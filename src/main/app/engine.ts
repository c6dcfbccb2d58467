import { type BirpcReturn, createBirpc } from 'birpc'
import { type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { type EngineEvents, NO_TIMEOUT } from '../../shared/channels'
import type { EngineControl } from './engine-process'
import { makeScratch, removeScratch } from './scratch'

/** How long a busy engine gets to close in good order. All it can lose is scratch. */
const GRACE_MS = 1000

const running = new Set<Promise<void>>()

/** Resolves once every engine has ended and its scratch folder is gone. */
export async function enginesEnded(): Promise<void> {
  await Promise.allSettled(running)
}

/** One engine process, as the main process sees it. */
export class Engine {
  readonly control: BirpcReturn<EngineControl, EngineEvents>
  readonly scratch = makeScratch()
  private readonly child: UtilityProcess
  private stopping = false

  constructor(events: EngineEvents, onCrash: (exitCode: number) => void) {
    const { scratch } = this
    this.child = utilityProcess.fork(join(import.meta.dirname, 'engine.cjs'), [scratch], {
      serviceName: 'irscope engine',
    })
    this.control = createBirpc<EngineControl, EngineEvents>(events, {
      post: (message) => this.child.postMessage(message),
      on: (receive) => this.child.on('message', receive),
      timeout: NO_TIMEOUT,
    })
    const ended = new Promise<number>((resolve) => this.child.once('exit', resolve)).then(async (exitCode) => {
      this.control.$close(new Error('The engine stopped before it had finished.'))
      if (!this.stopping) onCrash(exitCode)
      await removeScratch(scratch)
      running.delete(ended)
    })
    running.add(ended)
  }

  servePage(port: MessagePortMain): void {
    this.child.postMessage(null, [port])
  }

  /** Ends the process once `writing`, which the user asked for, is done. */
  async stop(writing: Promise<unknown>): Promise<void> {
    this.stopping = true
    await writing
    await Promise.race([Promise.allSettled([this.control.close()]), setTimeout(GRACE_MS)])
    // A process that is still starting cannot be killed.
    if (!this.child.kill()) this.child.once('spawn', () => this.child.kill())
  }
}

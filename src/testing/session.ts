import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { Session } from '../main/service/session'

/** A folder that goes when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'irscope-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export async function idle(session: Session): Promise<void> {
  while (session.status().job) await setImmediate()
}

/** A session that has just been told to open the file, with the page's calls as its own. */
export async function sessionOn(path: string): Promise<Session> {
  const session = new Session({ scratch: scratchFolder(), onStatus: () => {} })
  onTestFinished(() => session.close())
  await session.open(path)
  return Object.assign(session, session.calls)
}

export function fileWith(text: string | Buffer, name = 'input.ll'): string {
  const path = join(scratchFolder(), name)
  writeFileSync(path, text)
  return path
}

/** A session that has run the passes, or else the default pipeline, on the text. */
export async function sessionAfter(text: string, passes?: string[]): Promise<Session> {
  const session = await sessionOn(fileWith(text))
  if (passes) session.run({ keep: 0, passes, overrideOptnone: false })
  await idle(session)
  return session
}

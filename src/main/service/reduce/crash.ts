/** What tells one crash from another. */
import { constants } from 'node:os'

export interface Crash {
  /** The tool's message, or else the signal that ended it. */
  summary: string
  /** The message without what changes as the input shrinks; empty if there is none. */
  cause: string
  /** The cause or, with none, the place in the tool's code. */
  signature: string
  output: string
}

const MESSAGES = [
  /LLVM ERROR: (.*)/,
  /error in backend: (.*)/,
  /(Assertion .*|UNREACHABLE executed.*)/,
  /\berror: (.*)/,
]
/** The signal handler's own, and the few that led to the signal. */
const FRAMES = 6

export function causeIn(output: string): { message: string; cause: string } {
  // clang's own account of a crash has an "error:" too.
  const own = output.split(/^PLEASE submit/m)[0].replace(/^.*\bwarning: .*\n/gm, '')
  const found = MESSAGES.map((pattern) => pattern.exec(own)?.[1]).find(Boolean) ?? ''
  // The verifier tells what is broken before it gives up.
  const message = found.startsWith('Broken ') ? own.split('\n')[0] : found
  // Without the operands of a node, the name of a function, and numbers.
  const cause = message.replace(/( = \S+).*/, '$1').replace(/\b(on|function) \S+/g, '$1')
  return { message, cause: cause.replace(/0x[\da-f]+|\d+/g, 'N') }
}

export function crashOf(status: number, output: string): Crash {
  const { message, cause } = causeIn(output)
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0]
  // Code is loaded at random, but always at the start of a page.
  const frames = [...output.matchAll(/\b0x[\da-f]{7,}([\da-f]{3})\b/g)].slice(0, FRAMES).map(([, offset]) => offset)
  return {
    summary: message || (signal ?? `exit status ${status}`),
    cause,
    signature: cause || `${status} ${frames.join()}`,
    output,
  }
}

import { getSystemErrorMap } from 'node:util'
import { messageOf } from '../../shared/message-of'

/** Runs `work`, and words a system error as "cannot read a.ll: no such file or directory". */
export function attemptTo<Result>(what: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException
    if (errno === undefined) throw error
    throw new Error(`cannot ${what}: ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}`, { cause: error })
  }
}

export function noSuchFunction(name: string, known: Iterable<string>): Error {
  const wanted = name.replace(/^@/, '').replaceAll('"', '').toLowerCase()
  const similar = [...known].filter((each) => each.toLowerCase().includes(wanted)).sort((a, b) => a.length - b.length)
  const hint = similar.length > 0 ? `; did you mean ${similar.slice(0, 3).join(' or ')}?` : ''
  return new Error(`no function named '${name}' is defined${hint}`)
}

/** A recorded command is not this user's own, and they have not agreed to run it. */
export class Untrusted extends Error {}

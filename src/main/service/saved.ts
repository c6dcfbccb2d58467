/** Recordings in files, as the commands read and write them. */
import { chmodSync, copyFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isRecording } from '../store/identify'
import { Recording } from '../store/recording'
import { stampOf, type Destination } from './destination'
import { attemptTo } from './errors'
import { History } from './history/history'
import { Replacement } from './output'

/** For reading. */
export function openRecording(path: string): Recording {
  for (;;) {
    const stamp = requireRecording(path)
    try {
      return attemptTo(`read ${path}`, () => Recording.open(path))
    } catch (error) {
      // A file that was replaced while it was being checked only seems damaged.
      if (stampOf(path) === stamp) throw error
    }
  }
}

/** For writing too, in a private copy. */
export function copyRecording(path: string, copy: string, mode = 0o600): Recording {
  requireRecording(path)
  attemptTo(`copy ${path} to ${dirname(resolve(copy))}`, () => {
    copyFileSync(path, copy)
    chmodSync(copy, mode)
  })
  return Recording.openCopy(copy, path)
}

/** Gives its stamp. */
function requireRecording(path: string): string {
  if (path === '-') throw new Error('a recording cannot come from standard input; give the name of its file')
  if (!attemptTo(`read ${path}`, () => isRecording(path))) {
    throw new Error(
      `${path}: not an irscope recording; make one with "irscope record --save NAME.irdb -- COMMAND" or "irscope opt FILE --save NAME.irdb"`,
    )
  }
  return stampOf(path)
}

export function readRecording<Result>(path: string, use: (history: History) => Result): Result {
  const recording = openRecording(path)
  try {
    return use(new History(recording.read))
  } finally {
    recording.close()
  }
}

type Use<Result> = (recording: Recording) => Result | Promise<Result>

/** For reading. */
export const withRecording = <Result>(path: string, use: Use<Result>): Promise<Result> =>
  closingAfter(openRecording(path), use)

/** The file appears once `fill` has succeeded. */
export const createRecording = <Result>(destination: Destination, fill: Use<Result>): Promise<Result> =>
  replacing(destination, (temporary) => Recording.create(temporary, destination.path), fill)

/** Changes a copy, which takes the file's place once `change` has succeeded, unless the file was saved meanwhile. */
export async function updateRecording<Result>(path: string, change: Use<Result>): Promise<Result> {
  const destination = { path, kind: 'recording', input: null, revises: requireRecording(path) } as const
  return replacing(destination, (temporary) => copyRecording(path, temporary, statSync(path).mode), change)
}

async function closingAfter<Result>(recording: Recording, use: Use<Result>): Promise<Result> {
  try {
    const result = await use(recording)
    recording.close()
    return result
  } finally {
    recording.abandon()
  }
}

async function replacing<Result>(
  destination: Destination,
  open: (temporary: string) => Recording,
  use: Use<Result>,
): Promise<Result> {
  const replacement = new Replacement(destination)
  try {
    const result = await closingAfter(open(replacement.temporary), use)
    replacement.commit()
    return result
  } finally {
    replacement.discard()
  }
}

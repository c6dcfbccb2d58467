/** The commands that run a real tool. */
import { resolve } from 'node:path'
import { counted } from '../../shared/display/format'
import type { Command } from '../../shared/model/recording'
import { fetchToFile } from '../service/record/fetch-to-file'
import { NothingRecorded } from '../service/record/record'
import { readCompileCommands } from '../service/record/setup'
import { commandForStep, fetchTextAfter } from '../service/record/show'
import { recordCommandToFile } from '../service/record/to-file'
import { checkSaveName } from './options'
import { asTask } from './task'
import { Exit, say, write, writeLines } from './terminal'

interface RecordFlags {
  save: string
  function?: string[]
  compileCommands?: string
  force?: boolean
}

export async function record(words: string[], options: RecordFlags): Promise<void> {
  const { save, function: functions = [], compileCommands, force } = options
  checkSaveName(save)
  const command = compileCommands ? entryFor(compileCommands, words) : { words, folder: process.cwd() }
  if (command.words.some((word) => resolve(command.folder, word.replace(/^-o=?/, '')) === resolve(save))) {
    throw new Error(`the command itself uses ${save}; give --save another name`)
  }
  try {
    const destination = { path: save, kind: 'recording', input: null, force } as const
    const done = await asTask((task) => recordCommandToFile(command, functions, destination, task))
    for (const notice of done.notices) say(notice)
    if (done.isOutline && functions.length === 0) {
      say(
        `recorded the outline of ${counted(done.steps, 'step')}; "irscope fetch ${save} -f NAME" adds a function's dumps`,
      )
    }
    process.exitCode = done.status ?? Exit.Failed
  } catch (error) {
    if (!(error instanceof NothingRecorded)) throw error
    say(error.message)
    process.exitCode = error.status || Exit.Failed
  }
}

function entryFor(database: string, files: string[]): Command {
  if (files.length !== 1) throw new Error('with --compile-commands, name one source file in place of the command')
  const entry = readCompileCommands(database).find(({ file }) => file === resolve(files[0]))
  if (!entry) throw new Error(`${database} has no entry for ${resolve(files[0])}`)
  return entry
}

export async function fetch(
  path: string,
  options: { function?: string[]; matching?: string; all?: boolean; remarks?: boolean; trust?: boolean },
): Promise<void> {
  const { function: names = [], matching, all, remarks } = options
  if (names.length === 0 && matching === undefined && !all && !remarks) {
    throw new Error('say what to fetch: --function, --matching, --all or --remarks')
  }
  await asTask(async (task) => {
    if (await fetchToFile(path, { ...options, names }, task)) {
      say(`${path} now has the steps of all functions, so they are numbered afresh`)
    }
    if (task.signal.aborted) throw new Error('cancelled; the dumps that came are kept')
  })
}

export async function show(
  path: string,
  options: { step: string; function?: string; command?: boolean; trust?: boolean },
): Promise<void> {
  if (options.command) writeLines([await commandForStep(path, options.step)])
  else write(await asTask((task) => fetchTextAfter(path, options, task)))
}

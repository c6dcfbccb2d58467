import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { fileWith } from '../../testing/session'
import { kindOf } from './command'
import { readCompileCommands } from './compile-commands'

test('a tool is known by its name, with any target and version', () => {
  const names = ['/a/opt-22', 'llc', 'aarch64-linux-gnu-clang++-19', 'rustc.exe', 'clang-format', 'getopt', 'opt/cc']
  expect(names.map(kindOf)).toEqual(['opt', 'llc', 'clang', 'rustc', null, null, null])
})

test('a compilation database gives words that are split as by a shell, but not expanded', () => {
  const entries = [
    { directory: 'build', file: '../a.c', command: String.raw`clang -DA="b c" -DQ=\"q\" '$HOME' ../a.c` },
    { directory: '/src', file: 'b.c', arguments: ['clang', 'b c.c'] },
  ]
  const path = fileWith(JSON.stringify(entries), 'compile_commands.json')
  const folder = dirname(path)
  expect(readCompileCommands(path)).toEqual([
    {
      words: ['clang', '-DA=b c', '-DQ="q"', '$HOME', '../a.c'],
      folder: join(folder, 'build'),
      file: join(folder, 'a.c'),
    },
    { words: ['clang', 'b c.c'], folder: '/src', file: '/src/b.c' },
  ])
  expect(() => readCompileCommands(fileWith('[{"file": "a.c"}]'))).toThrow('each with directory')
})

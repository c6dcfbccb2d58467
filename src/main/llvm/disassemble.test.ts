import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { tool } from '../../testing/llvm'
import { scratchFolder } from '../../testing/session'
import { disassemble } from './disassemble'
import { findTools } from './tools'

const bitcode = () => Buffer.from(tool('llvm-as-22', [], '@g = global ptr null'), 'latin1')

test('finds the tools that can run, newest first', () => {
  const folder = scratchFolder()
  for (const name of ['llvm-dis', 'llvm-dis-9', 'llvm-dis-22', 'llvm-dis-x'])
    writeFileSync(join(folder, name), '', { mode: 0o755 })
  writeFileSync(join(folder, 'llvm-dis-30'), '')
  expect(findTools('llvm-dis', folder).map((path) => basename(path))).toEqual(['llvm-dis-22', 'llvm-dis-9', 'llvm-dis'])
})

test('goes on to a tool that can read the file', () => {
  const { text, tool } = disassemble(bitcode(), 1e6, ['llvm-dis-14', 'llvm-dis-22'])
  expect([tool, text.includes('@g = global ptr null')]).toEqual(['llvm-dis-22', true])
})

test('says why it cannot', () => {
  expect(() => disassemble(bitcode(), 1e6, [])).toThrow('apt install llvm')
  expect(() => disassemble(bitcode().subarray(0, 64), 1e6, ['llvm-dis-22'])).toThrow('llvm-dis-22 says')
  expect(() => disassemble(bitcode(), 10, ['llvm-dis-22'])).toThrow('limit')
})

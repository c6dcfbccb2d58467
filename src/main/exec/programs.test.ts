import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { attempt, tool } from '../../testing/llvm'
import { ending, started } from '../../testing/run'
import { scratchFolder } from '../../testing/session'

test.each([
  ['library.c', 'clang', 'c'],
  ['exceptions.cpp', 'clang++', 'c++'],
])('%s prints what it prints natively', (name, compiler, language) => {
  const source = readFileSync(join(import.meta.dirname, 'cases', name), 'latin1')
  const build = (version: number, ...flags: string[]) =>
    tool(`${compiler}-${version}`, ['-w', `-x${language}`, '-', ...flags], source)
  const binary = join(scratchFolder(), 'native')
  build(22, '-lm', '-o', binary)
  const native = attempt(binary, []).stdout
  expect(native.length).toBeGreaterThan(100)
  const variants: [number, string, boolean][] = [
    [22, '-O0', true],
    [22, '-O2', true],
    [22, '-O2', false],
  ]
  if (language === 'c++') variants.push([14, '-O1', true])
  for (const [version, level, quick] of variants) {
    const m = started(build(version, level, '-S', '-emit-llvm', '-o', '-'), { quick })
    expect(ending(m), `clang-${version} ${level}`).toMatch(/^(exited|i32) 7$/)
    expect(m.stdout.bytes().toString('latin1')).toBe(native)
  }
})

test.each(['containers.cpp', 'operators.cpp'])('the parts of libstdc++ in %s behave as they do natively', (name) => {
  const source = readFileSync(join(import.meta.dirname, 'cases', name), 'latin1')
  const ir = tool('clang++-22', ['-w', '-xc++', '-std=c++20', '-O2', '-', '-S', '-emit-llvm', '-o', '-'], source)
  const binary = join(scratchFolder(), 'native')
  tool('clang++-22', ['-w', '-xir', '-', '-o', binary], ir)
  const m = started(ir)
  expect(ending(m)).toBe('i32 7')
  expect(m.stdout.bytes().toString('latin1')).toBe(attempt(binary, []).stdout)
})

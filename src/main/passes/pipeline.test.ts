import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { optimize } from '../../testing/ir'
import { attempt, compile, tool } from '../../testing/llvm'
import { randomFlowProgram } from '../../testing/random-flow'
import { findPasses } from './table'

const DEFAULT = findPasses(['default'])

function csmith(seed: number) {
  // It leaves a file in the folder where it runs.
  const cwd = mkdtempSync(join(tmpdir(), 'irscope-csmith-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  return execFileSync('csmith', ['--seed', `${seed}`, '--max-funcs', '5'], { cwd, encoding: 'latin1' })
}

/** The functions alone, without debug information, in LLVM's own numbering. */
function plainCode(text: string, version: number) {
  const { stdout, stderr } = attempt(`opt-${version}`, ['-S', '-strip-debug'], text)
  expect(stderr).toBe('')
  return stdout
    .match(/^define .*?^\}/gms)
    ?.join('\n')
    .replace(/,? ![\w.]+ !\d+| #\d+| *; preds.*/g, '')
}

describe('the default pipeline', () => {
  it.each([
    [1, 22],
    [3, 22],
    [4, 14],
    [6, 14],
  ])('keeps what Csmith program %i prints, from clang %i, and makes the same code with -g', (seed, version) => {
    const source = csmith(seed)
    const [plain, described] = [[], ['-g']].map((flags) =>
      compile(source, ['-I/usr/include/csmith', ...flags], version),
    )
    const wanted = tool(`lli-${version}`, [], plain)
    expect(wanted).toContain('checksum')
    const results = [plain, described].map((text) => optimize(text, DEFAULT))
    for (const result of results) expect(tool(`lli-${version}`, [], result)).toBe(wanted)
    expect(results[0].split(' alloca ').length).toBeLessThan(plain.split(' alloca ').length / 2)
    expect(results[1]).toMatch(/dbg.value/)
    expect(plainCode(results[1], version)).toBe(plainCode(results[0], version))
  })
})

describe('random flow', () => {
  it.each([
    [1, 'default'],
    [2, 'mem2reg,simplifycfg'],
    [3, 'early-cse,simplifycfg,mem2reg,early-cse,simplifycfg,dce'],
  ])('prints the same with seed %i after %s', async (seed, passes) => {
    const text = await randomFlowProgram(seed, 200)
    const result = optimize(text, findPasses(passes.split(',')))
    expect(result).not.toContain('alloca')
    expect(tool('lli-22', ['-O0'], result)).toBe(tool('lli-22', ['-O0'], text))
  })
})

import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { makeScratch, sweepScratch } from './scratch'

test('the sweep takes the folders of ended processes, and nothing else', () => {
  const folder = mkdtempSync(join(tmpdir(), 'irscope-test-'))
  vi.stubEnv('TMPDIR', folder)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(folder, { recursive: true })
  })
  const ended = spawnSync(process.execPath, ['--version']).pid
  const [abandoned, lookalike] = [`irscope-scratch-${ended}-abcdef`, `irscope-scratch-${ended}-my-notes`]
  for (const name of [abandoned, lookalike]) mkdirSync(join(folder, name))
  writeFileSync(join(folder, abandoned, 'recording.irdb'), 'steps')
  const inUse = basename(makeScratch())

  sweepScratch()

  expect(readdirSync(folder).sort()).toEqual([inUse, lookalike].sort())
})

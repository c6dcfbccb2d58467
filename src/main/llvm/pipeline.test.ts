import { expect, test } from 'vitest'
import { tool } from '../../testing/llvm'
import { parsePipeline, pipelineText } from './pipeline'

test.each([14, 19])('the -O2 pipeline of opt-%i is written as it was read', (version) => {
  const text = tool(`opt-${version}`, ['-O2', '-print-pipeline-passes', '-disable-output']).trim()
  expect(parsePipeline(text).length).toBeGreaterThan(90)
  expect(pipelineText(parsePipeline(text))).toBe(text)
})

test('an adaptor goes with its last pass, and two of one name stay apart', () => {
  const passes = parsePipeline('function(a<x,y>,loop(b)),function(c),d')
  expect(pipelineText(passes.toSpliced(1, 1))).toBe('function(a<x,y>),function(c),d')
  expect(pipelineText([passes[1], passes[3]])).toBe('function(loop(b)),d')
})

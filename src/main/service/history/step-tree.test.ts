import { expect, test } from 'vitest'
import { StepTree, toTreeRow } from './step-tree'

/** The top rows of a whole run whose steps are written `pass scope function stage`. */
function topRows(...lines) {
  const steps = lines.map((line, step) => {
    const [pass, scope, unit = '', stage] = line.split(' ')
    const outcome = { changed: true, sizeChange: -1, remarkCount: 0, failure: null }
    return { step, pass, scope, unit, functions: unit ? [unit] : [], stage: stage ?? null, run: 1, ...outcome }
  })
  const tree = new StepTree(steps, { fold: true, groupsStartOpen: false, runLabel: null, oneFunction: false })
  return tree
    .shown(new Set())
    .map((shown) => toTreeRow(shown, () => null))
    .map((row) => (row.kind === 'step' ? row.step.pass : `${row.label || row.scope} ${row.first}-${row.last}`))
}

test('a walk over the functions or the components is one row, up to the next pass on the module', () => {
  const functions = ['sroa function f', 'dce function f', 'sroa function g']
  const components = ['inline component f', 'gvn function f', 'gvn function h', 'inline component g']
  expect(topRows('input module', ...functions, ...components, 'globalopt module', 'dce function g')).toEqual([
    'input',
    'function 1-3',
    'component 4-7',
    'globalopt',
    'dce',
  ])
})

test('each stage of the built-in passes is a row, named after its pass', () => {
  const steps = ['mem2reg function f 0', 'mem2reg function g 0', 'dce function f 1', 'dce function g 1']
  expect(topRows(...steps)).toEqual(['mem2reg 0-1', 'dce 2-3'])
})

import { dce } from './dce'
import { earlyCse } from './early-cse'
import { inline } from './inline'
import { instcombineMul } from './instcombine-mul'
import { instsimplify } from './instsimplify'
import { mem2reg } from './mem2reg'
import { mergeAllocaArrays } from './merge-alloca-arrays'
import { mergeTypes } from './merge-types'
import type { Pass } from './pass'
import { reassociate } from './reassociate'
import { simplifyCfg } from './simplifycfg'

/** Every built-in pass. */
export const PASSES: readonly Pass[] = [
  mem2reg,
  instsimplify,
  instcombineMul,
  reassociate,
  earlyCse,
  simplifyCfg,
  dce,
  inline,
  mergeTypes,
  mergeAllocaArrays,
]

/** What `default` stands for. */
export const DEFAULT_PIPELINE: readonly string[] = [
  'merge-types',
  'mem2reg',
  'instsimplify',
  'simplifycfg',
  'inline',
  'early-cse',
  'reassociate',
  'instcombine-mul',
  'instsimplify',
  'simplifycfg',
  'dce',
  'merge-alloca-arrays',
]

/** The passes with these names, where `default` stands for its pipeline. An unknown name throws, listing the known ones. */
export function findPasses(names: readonly string[]): Pass[] {
  return names
    .flatMap((name) => (name === 'default' ? DEFAULT_PIPELINE : name))
    .map((name) => {
      const pass = PASSES.find((candidate) => candidate.name === name)
      if (pass) return pass
      throw new Error(
        `unknown pass '${name}'; the passes are ${PASSES.map((known) => known.name).join(', ')} and default`,
      )
    })
}

import { createRequire } from 'node:module'
import { join } from 'node:path'
import { build, mergeConfig } from 'vite'
import { nodeBundle } from '../scripts/node-bundle.ts'
import { root } from './inputs.ts'

/** The `engine.ts` of a suite's folder, bundled as the product is, for what is measured within one process. */
export async function loadEngine<Engine>(suite: string): Promise<Engine> {
  const outDir = join(root, 'node_modules', '.cache', `irscope-bench-${suite}`)
  const bundle = nodeBundle({ engine: join(root, 'bench', suite, 'engine.ts') })
  await build(mergeConfig(bundle, { configFile: false, logLevel: 'error', build: { ssr: true, outDir } }))
  return createRequire(import.meta.url)(join(outDir, 'engine.cjs'))
}

import { mergeConfig } from 'vite'
import { nodeBundle } from './scripts/node-bundle.ts'

/** The command line, in chunks that load when a command needs them. */
export default mergeConfig(nodeBundle({ main: 'src/main/cli/main.ts', 'store-worker': 'src/main/store/worker.ts' }), {
  publicDir: false,
  ssr: { noExternal: true },
  build: { ssr: true, outDir: 'out/cli', emptyOutDir: true, target: 'node20' },
})

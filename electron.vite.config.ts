import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'electron-vite'
import { nodeBundle } from './scripts/node-bundle.ts'

export default defineConfig({
  main: nodeBundle({ index: 'src/main/app/main.ts', engine: 'src/main/app/engine-process.ts' }),
  // A sandboxed preload cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [svelte({ configFile: false })],
    worker: { format: 'es' },
    build: { minify: true, chunkSizeWarningLimit: 2000 },
  },
})

import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'electron-vite'
import { license, nodeBundle } from './scripts/node-bundle.ts'

export default defineConfig({
  main: nodeBundle({ index: 'src/main/app/main.ts', engine: 'src/main/app/engine-process.ts' }),
  // A sandboxed preload cannot be an ES module.
  preload: { build: { license, rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [svelte({ configFile: false })],
    worker: { format: 'es' },
    build: { license, minify: true, chunkSizeWarningLimit: 2000 },
  },
})

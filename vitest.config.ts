import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [svelte()],
  test: { include: ['src/**/*.test.ts'], css: true, testTimeout: 60_000, hookTimeout: 120_000, maxWorkers: '100%' },
})

import { defineConfig } from 'vite'

/** The command line: CommonJS, since it loads faster than ES modules, in chunks that load when a command needs them. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: ['better-sqlite3', 'electron'] },
  build: {
    ssr: 'src/main/cli/main.ts',
    outDir: 'out/cli',
    emptyOutDir: true,
    target: 'node20',
    rolldownOptions: {
      output: {
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name].cjs',
        dynamicImportInCjs: false,
        // V8 folds a top-level `const` into optimised code, and not a `var`.
        topLevelVar: false,
      },
    },
  },
})

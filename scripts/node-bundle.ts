import type { UserConfig } from 'vite'

/** Has a bundle list the packages in it, for scripts/notices.js. */
export const license = { fileName: 'licenses.json' }

/** For every bundle that holds the engine. CommonJS loads faster than ES modules. */
export function nodeBundle(input: Record<string, string>): UserConfig {
  return {
    // Vite strips types file by file. Left to the bundler, members of a `const enum` are inlined across modules.
    oxc: false,
    build: {
      license,
      rolldownOptions: {
        input,
        external: ['better-sqlite3', 'electron'],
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
  }
}

const ENGINE = '^src/main/(ir|text|analysis|passes|diff|exec)/'
const npm = (name) => `(^|/)node_modules/(@types/)?${name}/`

/** The invariants of docs/architecture.md. Tests and their helpers are exempt. */
const forbidden = [
  {
    name: 'engine-does-no-io',
    comment: 'The engine knows nothing of files, SQLite, Electron or the window.',
    from: { path: ENGINE },
    to: { pathNot: [ENGINE, '^src/shared/', '^(node:)?(buffer|crypto|util)$'] },
  },
  {
    name: 'only-store-speaks-sql',
    from: { pathNot: '^src/main/store/' },
    to: { path: [npm('better-sqlite3'), '^(node:)?sqlite$'] },
  },
  {
    name: 'only-app-and-preload-import-electron',
    from: { pathNot: '^src/(main/app|preload)/' },
    to: { path: npm('electron') },
  },
  {
    name: 'renderer-imports-only-shared',
    from: { path: '^src/renderer/' },
    to: { pathNot: ['^src/(renderer|shared)/', 'node_modules/', '^resources/'] },
  },
  {
    name: 'preload-imports-only-shared',
    from: { path: '^src/preload/' },
    to: { pathNot: ['^src/(preload|shared)/', 'node_modules/'] },
  },
  {
    name: 'shared-stands-alone',
    from: { path: '^src/shared/' },
    to: { pathNot: ['^src/shared/', 'node_modules/'] },
  },
  {
    name: 'front-ends-go-through-service',
    comment: 'Neither the command line nor the window holds logic that the other lacks.',
    from: { path: '^src/main/(cli|app)/' },
    to: { path: '^src/main/', pathNot: '^src/main/(cli|app|service)/', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'nothing-imports-a-front-end',
    from: { pathNot: '^src/main/(cli|app)/' },
    to: { path: '^src/main/(cli|app)/' },
  },
  {
    name: 'command-line-only-launches-the-app',
    from: { path: '^src/main/cli/' },
    to: { path: '^src/main/app/', pathNot: '/launch\\.ts$' },
  },
  { name: 'no-network', from: {}, to: { path: '^(node:)?(net|tls|dgram|dns|https?|http2)(/|$)' } },
  { name: 'no-test-code-in-the-product', from: {}, to: { path: ['^src/testing/', '\\.test\\.ts$'] } },
  { name: 'resolvable', from: {}, to: { couldNotResolve: true } },
]

export default {
  forbidden: forbidden.map((rule) => ({
    ...rule,
    severity: 'error',
    from: { ...rule.from, pathNot: ['^src/testing/', '\\.test\\.ts$'].concat(rule.from.pathNot ?? []) },
  })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'svelte', 'types', 'default'] },
  },
}

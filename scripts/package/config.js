// electron-builder's settings. The macOS and Windows targets are UNTESTED.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { RUNTIME_FILES } from '../notices.js'
import { packageFolder, root } from '../tools.js'

const runtime = join(packageFolder('electron'), 'dist')
const command = (name) => [{ from: `resources/package/${name}`, to: `bin/${name}` }]

/** Linux has resources/package/irscope.xml instead. */
const fileAssociations = [
  { ext: 'll', name: 'LLVM IR', role: 'Viewer' },
  { ext: 'bc', name: 'LLVM bitcode', role: 'Viewer' },
  { ext: 'irdb', name: 'irscope recording', role: 'Editor' },
]

export const builderConfig = (output) => ({
  appId: 'irscope',
  copyright: readFileSync(join(root, 'LICENSE'), 'utf8').match(/^Copyright.*/m)[0],
  directories: { output },
  publish: null,

  // The runtime that set-up fetched and the tests ran on.
  electronDist: runtime,
  electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, ''),
  electronLanguages: ['en-US'],
  // docs/security.md gives the reasons.
  electronFuses: {
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },

  // Plain files, laid out as in a checkout: threads, the solver's process and SQLite's binary load by path.
  asar: false,
  files: ['bin', 'out/*/**', '!out/*/licenses.json', '!out/main/sources.sha256', 'resources/{icons,samples}/*'],
  // No package is rebuilt or collected: only the files that are named here go in.
  beforeBuild: () => false,
  extraMetadata: { dependencies: null },
  extraResources: Object.entries(RUNTIME_FILES).map(([name, files]) => ({
    from: packageFolder(name),
    to: `node_modules/${name}`,
    filter: ['package.json', ...files],
  })),
  extraFiles: [
    { from: 'LICENSE', to: 'LICENSE.txt' },
    { from: 'out/NOTICES.txt', to: 'NOTICES.txt' },
  ],

  // linux.js makes the archive and the .deb of this folder.
  linux: { target: 'dir', executableName: 'irscope-app', extraFiles: command('irscope') },
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    icon: 'resources/icons/irscope.svg',
    extraFiles: command('irscope'),
    fileAssociations,
  },
  win: { target: 'nsis', icon: 'resources/icons/irscope.png', extraFiles: command('irscope.cmd'), fileAssociations },
})

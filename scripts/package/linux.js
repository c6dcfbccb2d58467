// The archive and the .deb, by the system's tar and dpkg-deb. electron-builder's own targets download 7-Zip and fpm.
import { chmodSync, cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Failure, isOnPath, readJson, root, run, say } from '../tools.js'

const { version, description } = readJson(root, 'package.json')

/** What a desktop reads, by its place under /usr/share or ~/.local/share. */
const SHARED_FILES = {
  'applications/irscope.desktop': 'package/irscope.desktop',
  'mime/packages/irscope.xml': 'package/irscope.xml',
  'icons/hicolor/256x256/apps/irscope.png': 'icons/irscope.png',
  'icons/hicolor/scalable/apps/irscope.svg': 'icons/irscope.svg',
}

const DEPENDS = [
  'libc6 (>= 2.34)',
  'libstdc++6 (>= 11)',
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libudev1',
]

const copyResource = (name, target) => cpSync(join(root, 'resources', name), target)

/** `unpacked` is electron-builder's output, in a folder to work in. It is used up. */
export function packForLinux(unpacked, output, compress) {
  const work = dirname(unpacked)
  const app = join(work, `irscope-${version}`)
  renameSync(unpacked, app)
  // Electron's own demonstration app.
  rmSync(join(app, 'resources', 'default_app.asar'), { force: true })
  for (const [target, name] of Object.entries(SHARED_FILES)) copyResource(name, join(app, 'share', target))

  for (const make of [makeArchive, makeDeb]) {
    const name = make(app, work, compress)
    renameSync(join(work, name), join(output, name))
    say(`made ${join(output, name)}`)
  }
}

/** Whatever the umask of whoever packs. */
const makeReadable = (folder) => run(['chmod', '-R', 'u=rwX,go=rX', folder])

function makeArchive(app, work, compress) {
  const name = `irscope-${version}-linux-${process.arch}.tar${compress ? '.gz' : ''}`
  makeReadable(app)
  run(
    ['tar', '--create', '--auto-compress', '--owner=root:0', '--group=root:0', '--file', name, `irscope-${version}`],
    {
      cwd: work,
    },
  )
  return name
}

function makeDeb(app, work, compress) {
  if (!isOnPath('dpkg-deb')) throw new Failure('the .deb needs dpkg-deb: install your system\'s "dpkg" package')
  const tree = join(work, 'deb')
  const at = (path) => join(tree, path)
  for (const folder of ['DEBIAN', 'opt', 'usr/bin']) mkdirSync(at(folder), { recursive: true })
  renameSync(join(app, 'share'), at('usr/share'))
  renameSync(app, at('opt/irscope'))
  symlinkSync('../../opt/irscope/bin/irscope', at('usr/bin/irscope'))
  cpSync(join(root, 'LICENSE'), at('usr/share/doc/irscope/copyright'))
  copyResource('package/debian/apparmor-profile', at('opt/irscope/resources/apparmor-profile'))
  for (const script of ['postinst', 'prerm']) copyResource(`package/debian/${script}`, at(`DEBIAN/${script}`))

  const architecture = process.arch === 'x64' ? 'amd64' : process.arch
  const kibibytes = parseInt(run(['du', '--summarize', '-k', tree], { stdio: 'pipe' }))
  writeFileSync(at('DEBIAN/control'), control(architecture, kibibytes))
  makeReadable(tree)
  // Chromium turns to this helper where the system gives it no user namespaces.
  chmodSync(at('opt/irscope/chrome-sandbox'), 0o4755)

  const name = `irscope_${version}_${architecture}.deb`
  run(['dpkg-deb', '--root-owner-group', compress ? '-Zgzip' : '-Znone', '--build', tree, join(work, name)], {
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  return name
}

const control = (architecture, kibibytes) => `Package: irscope
Version: ${version}
Architecture: ${architecture}
Maintainer: The irscope authors
Installed-Size: ${kibibytes}
Depends: ${DEPENDS.join(', ')}
Suggests: llvm, clang
Section: devel
Priority: optional
Description: ${description}
 It shows what each pass did to a function, which pass made an instruction,
 and why the IR misbehaves when it runs. It has a window and a command line.
`

import { expect, test } from 'vitest'
import { kindOf, splitCommand } from './command'
import { redirect } from './redirect'

test.each([
  ['clang -O2 -MD -MF a.d -MT a.o -c a.c -o out/a.o', 'clang -O2 -c a.c -o /made/a.o', '/home/out'],
  ['clang -save-temps a.c -oapp', 'clang a.c -o /made/app', '/home'],
  ['clang -c a.c', 'clang -c a.c -o /made/output', null],
  [
    'opt -opaque-pointers -disable-output -pass-remarks-output=r.yaml a.ll',
    'opt -opaque-pointers a.ll -o /made/output',
    null,
  ],
  ['llc a.ll -o=/dev/null', 'llc a.ll -o /made/output', null],
  [
    'rustc --emit=dep-info=a.d,link --out-dir deps a.rs',
    'rustc --emit=dep-info,link a.rs --out-dir /made',
    '/home/deps',
  ],
])('%s writes only to the other folder', (given, words, home) => {
  const command = { words: splitCommand(given), folder: '/home' }
  expect(redirect(kindOf(command.words[0]), command, '/made', '/scratch')).toMatchObject({
    words: splitCommand(words),
    home,
  })
})

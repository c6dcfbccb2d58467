import { expect, test } from 'vitest'
import { highlight } from '../text/highlight'
import { HomePaths } from './home-paths'
import { listingLines } from './lines'

const { raw } = String
const cleaned = (text: string, home = '/data/people/zoë') => new HomePaths(home, false).inText(text)

test.each([
  ['clang -I/home/ada/inc /home/ada/a.c -o /tmp/a.o', 'clang -I~/inc ~/a.c -o /tmp/a.o'],
  ['directory: "/home/ada")', 'directory: "~")'],
  ['--sysroot=/Users/ada.l/sdk src/a.c', '--sysroot=~/sdk src/a.c'],
  ['/var/home/ada/x /usr/local/corp/home/ada/y /nfs/home2/ada', '~/x ~/y ~'],
  ['../../home/ada/x', '../..~/x'],
  ['file:///home/ada/x file:///Users/ada/x', 'file:~/x file:~/x'],
  ["'/root/a.c' -I/root/inc /root", "'~/a.c' -I~/inc ~"],
  [raw`c"\0A/root/a\00/home/ada\00"`, raw`c"\0A~/a\00~\00"`],
  [raw`"/home/ren\C3\A9e/a.c" /home/renée/a.c /home/o'neil/a`, '"~/a.c" ~/a.c ~/a'],
  [raw`C:\Users\Ada King\a.c`, raw`~\a.c`],
  [raw`"c:\\Users\\Ada King\\a.c" "C:\5CUsers\5Cada\5Cb.c" "C:\\Users\\Ada King"`, raw`"~\\a.c" "~\5Cb.c" "~"`],
  ['C:/Users/Ada King/a.c /mnt/c/Users/Ada King/a.c', '~/a.c ~/a.c'],
  [raw`/data/people/zoë/a.c "/data/people/zo\C3\AB/a.c"`, '~/a.c "~/a.c"'],
  ['(lambda at /home/ada/a.cc:3:4)', '(lambda at ~/a.cc:3:4)'],
])('%s', (text, expected) => expect(cleaned(text)).toBe(expected))

test('other paths stay', () => {
  const text = '/usr/include/a.h src/root/a.c /rootfs/a /homework/a /data/people/zoë2/a a / b'
  expect(cleaned(text)).toBe(text)
  expect(cleaned(text, '/')).toBe(text)
})

test('folders that are kept are still noted', () => {
  const paths = new HomePaths('/root', true)
  expect(paths.inText('/home/ada/a /Users/bob')).toBe('/home/ada/a /Users/bob')
  expect([...paths.found]).toEqual(['/home/ada', '/Users/bob'])
})

test('tokens stay on their text', () => {
  const code = highlight(Buffer.from('  call void asm "/home/ada/a /home/bob", "/root"(i32 7)\n  ret i32 8'))
  const none = new Int32Array()
  const diff = { before: code, after: code, beforeMarks: none, afterMarks: none, contents: [] }
  const lines = listingLines(new HomePaths('/root', false).inDiff(diff).after).map((make) => make())
  const words = lines.flatMap(({ text, tokens }) => tokens.map(([start, end]) => text.slice(start, end)))
  expect(words).toEqual(['call', 'void', 'asm', '"~/a ~"', '"~"', 'i32', '7', 'ret', 'i32', '8'])
})

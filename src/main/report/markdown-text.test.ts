import { expect, test } from 'vitest'
import { code, fenced, mermaidLabel, prose, table } from './markdown-text'

test('no run of backticks ends code early', () => {
  expect(code('`a``\nb')).toBe('``` `a`` b ```')
  expect(fenced('diff', ['+ a', '````'])).toBe('`````diff\n+ a\n````\n`````')
})

test('prose turns whatever GitHub would act on into code', () => {
  expect(prose('ask @ada, see #12 or GH-3 at www.example.com (soon): *now* <b> :+1: 1,024 well-known')).toBe(
    'ask `@ada`, see `#12` or `GH-3` at `www.example.com` (soon): `*now*` `<b>` `:+1:` 1,024 well-known',
  )
})

test('a pipe ends no cell', () => {
  expect(table('l', ['A'], [[code('a|b\\|c')]])).toBe('| A |\n| --- |\n| `a\\|b\\\u200B\\|c` |')
})

test('a label of Mermaid holds none of its syntax', () => {
  expect(mermaidLabel('%a.1"]%%{')).toBe('"#37;a.1#34;#93;#37;#37;#123;"')
})

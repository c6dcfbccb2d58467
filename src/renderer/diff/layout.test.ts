import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RowKind } from '../../shared/model/code'
import { CONTINUATION_INDENT, idOf, layOut as layOutLazily } from './layout'

const KINDS = {
  '=': RowKind.Same,
  '+': RowKind.Added,
  '-': RowKind.Removed,
  '~': RowKind.Changed,
  '<': RowKind.Moved,
  '>': RowKind.Moved,
}

/** A row for each sign. The id of a row's lines is its number plus one. */
function diffOf(signs, textOf = (row) => `line ${row}`) {
  const [before, after] = [[], []]
  const rows = [...signs].flatMap((sign, row) => [
    '+>'.includes(sign) ? -1 : before.push(row) - 1,
    '-<'.includes(sign) ? -1 : after.push(row) - 1,
    KINDS[sign],
  ])
  const code = (side) => ({ text: side.map(textOf).join('\n'), lineIds: Int32Array.from(side, (row) => row + 1) })
  return { before: code(before), after: code(after), rows: Int32Array.from(rows), contents: [] }
}

function layOut(diff, options) {
  const layout = layOutLazily(diff, options)
  return { ...layout, lines: Array.from({ length: layout.count }, (_, index) => layout.line(index)) }
}

const options = { columns: 80, unified: false, isOpen: () => false }
const sketch = ({ lines }) =>
  lines.map(({ hidden, left, right }) => (hidden ? `(${hidden})` : (left ?? right).line)).join(' ')
const twoChanges = diffOf(`${'='.repeat(10)}-+${'='.repeat(8)}~${'='.repeat(9)}`)

test('long unchanged runs fold, but for three lines of context', () => {
  const layout = layOut(twoChanges, options)
  expect(sketch(layout)).toBe('(7) 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 (6)')
  expect(layout.changes).toEqual([4, 13])
  expect([12, 3].map((id) => layout.lineOf(id, ['after']))).toEqual([4, -1])
  expect([['before'], ['after']].map((sides) => layout.lineOf(11, sides))).toEqual([4, -1])
  expect([layout.line(4) === layout.lines[4], layout.line(layout.count)]).toEqual([true, undefined])
})

test('a fold opens by its first row, and an unchanged function has none', () => {
  expect(sketch(layOut(twoChanges, { ...options, isOpen: (row) => row === 0 }))).toMatch(/^0 1 2 3 .* \(6\)$/)
  expect(layOut(diffOf('='.repeat(30)), options).lines).toHaveLength(30)
})

test('unified, a changed row is its old line and then its new one', () => {
  const { lines } = layOut(diffOf('=~-'), { ...options, unified: true })
  expect(lines.map(({ left }) => `${left.line} ${left.side}`)).toEqual(['0 after', '1 before', '1 after', '2 before'])
})

test('lines that were taken out stand beside those put in their place', () => {
  const { lines } = layOut(diffOf('--+~+'), options)
  expect(lines.map(({ left, right }) => `${left?.line ?? '_'}${right?.line ?? '_'}`)).toEqual(['00', '1_', '21', '_2'])
})

test.each([
  ['  %a = load i32, ptr %p, align 4', ['  %a = load i32, ptr %p, ', 'align 4']],
  [`loop:${' '.repeat(45)}; preds = %a, %b, %c, %d, %e`, ['loop:  ; preds = %a, %b, %c, ', '%d, %e']],
])('%s wraps after a comma, and without padding', (text, wrapped) => {
  const diff = diffOf('+', () => text)
  const drawn = ({ start, end, gap }) =>
    gap ? text.slice(start, gap[0]) + text.slice(gap[1], end) : text.slice(start, end)
  expect(layOut(diff, { ...options, columns: 31 }).lines.map(({ right }) => drawn(right))).toEqual(wrapped)
})

test('what a changed reference holds stands under its line, with the words that differ marked', () => {
  const contents = [{ line: 1, before: '!3 = !{i32 0, i32 10}', after: '!7 = !{i32 0, i32 100}' }]
  const { lines } = layOut({ ...diffOf('=~='), contents }, options)
  expect(lines.map(({ left }) => left.kind)).toEqual([RowKind.Same, RowKind.Changed, 'contents', RowKind.Same])
  const marked = ({ code, marks }) => code.text.slice(...marks)
  expect([marked(lines[2].left), marked(lines[2].right), idOf(lines[2].left)]).toEqual(['10', '100', 0])
})

test('a long stretch of contents without a difference is cut short', () => {
  const same = 'nounwind '.repeat(20)
  const contents = [{ line: 0, before: `#0 = { ${same}}`, after: `#1 = { ${same}cold }` }]
  const { code, marks } = layOut({ ...diffOf('~'), contents }, options).lines[1].right
  expect([code.text, code.text.slice(...marks)]).toEqual([
    '#1 = { nounwind nounwi … ind nounwind nounwind cold }\n',
    'cold',
  ])
})

test('wrapping loses no text, and every piece fits', () => {
  const rows = fc.array(
    fc.tuple(fc.constantFrom(...'=+-~'), fc.string({ unit: fc.constantFrom(...'ab '), maxLength: 90, size: 'max' })),
  )
  const property = fc.property(rows, fc.integer({ min: 6, max: 50 }), (rows, columns) => {
    const diff = diffOf(rows.map(([sign]) => sign).join(''), (row) => rows[row][1])
    const { lines } = layOut(diff, { columns, unified: false, isOpen: () => true })
    for (const [column, { text }] of [
      ['left', diff.before],
      ['right', diff.after],
    ]) {
      const pieces = lines.flatMap((line) => line[column] ?? [])
      const joined = pieces.map(({ start, end, continued }) => (continued ? '' : '\n') + text.slice(start, end))
      expect(joined.join('').slice(1)).toBe(text)
      expect(
        pieces.filter(({ start, end, continued }) => end - start > columns - (continued ? CONTINUATION_INDENT : 0)),
      ).toEqual([])
    }
  })
  return fc.assert(property, { seed: 1 })
})

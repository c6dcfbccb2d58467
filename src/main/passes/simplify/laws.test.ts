import { expect, test } from 'vitest'
import { instancesOf, prove } from '../../../testing/rewrites'
import { FLAG_WORDS, Op, OPCODES } from '../../ir/opcodes'
import { instsimplify } from '../instsimplify'
import { LAWS } from './laws'
import { integerAt, parsePattern, type Pattern } from './pattern'

/** The pattern as functions, under every choice of flags. A cast goes between `wide` and `narrow` bits. */
function functionsOf(pattern: Pattern, wide: number, narrow: number): string[] {
  const parameters = new Map<string, number>()
  const lines: string[] = []
  let fits = true

  function emit(part: Pattern, bits: number): string {
    if (part.kind === 'integer') return `${integerAt(part, bits)}`
    if (part.kind === 'undef' || part.kind === 'poison') return part.kind
    if (part.kind !== 'operation') {
      fits &&= (parameters.get(part.text) ?? bits) === bits
      parameters.set(part.text, bits)
      return `%${part.text}`
    }
    const { name, flags } = OPCODES[part.opcode]
    const words = [...FLAG_WORDS].filter(([, flag]) => flag & flags && part.opcode !== Op.Select)
    const head = [name, ...words.map(([word, flag]) => (part.flags & flag ? word : `{|${word}}`)), part.predicate].join(
      ' ',
    )
    const typed = (position: number, width: number) => `i${width} ${emit(part.operands[position], width)}`
    let line
    if (part.opcode === Op.Select) line = `${typed(0, 1)}, ${typed(1, bits)}, ${typed(2, bits)}`
    else if (part.operands.length === 1) line = `${typed(0, part.opcode === Op.Trunc ? wide : narrow)} to i${bits}`
    else line = `${typed(0, wide)}, ${emit(part.operands[1], wide)}`
    fits &&= part.operands.length > 1 || narrow < wide
    return `%v${lines.push(`%v${lines.length + 1} = ${head} ${line}`)}`
  }

  const bits = pattern.opcode === Op.ICmp ? 1 : pattern.opcode === Op.Trunc ? narrow : wide
  const result = emit(pattern, bits)
  const header = `define i${bits} @f(${[...parameters].map(([name, width]) => `i${width} %${name}`).join(', ')})`
  return fits
    ? instancesOf(lines.join('\n'), wide).map((code) => `${header} {\n${code}\nret i${bits} ${result}\n}\n`)
    : []
}

const WIDTHS = [
  [1, 1],
  [2, 1],
  [3, 1],
  [3, 2],
  [4, 1],
  [4, 3],
]

test.each(LAWS.filter((law) => !/bitcast|fneg/.test(law)))('%s', (law) => {
  const pattern = parsePattern(law.split(' → ')[0])
  const functions = new Set(WIDTHS.flatMap(([wide, narrow]) => functionsOf(pattern, wide, narrow)))
  expect(prove(instsimplify, [...functions]).map(({ reason }) => reason)).toContain(law)
})

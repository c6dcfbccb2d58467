import { counted } from '../../shared/display/format'
import { listGeps, listStructs, type StructRow } from '../service/layout-lists'
import { readTolerantly } from './diagnostics'
import { columns, say, writeJson, writeLines } from './terminal'

export async function types(path: string, { named = false, json }: { named?: boolean; json?: boolean }): Promise<void> {
  const structs = listStructs((await readTolerantly(path)).module, named)
  if (json) return writeJson(structs)
  if (structs.length === 0) say(`the module uses no ${named ? 'named ' : ''}struct type`)
  writeLines(structs.flatMap(structLines).slice(0, -1))
}

function structLines({ type, size, align, fields }: StructRow): string[] {
  const rows: (string | number)[][] = []
  let end = 0
  const padTo = (offset: number | null): void => {
    if (offset !== null && offset > end) rows.push(['', end, `(${counted(offset - end, 'byte')} of padding)`])
  }
  for (const field of fields) {
    padTo(field.offset)
    rows.push(['', field.offset ?? '?', field.type])
    end = (field.offset ?? 0) + (field.size ?? 0)
  }
  padTo(size)
  return [
    `${type}: ${size === null ? 'no fixed size' : `${counted(size, 'byte')}, align ${align}`}`,
    ...columns('lrl', rows),
    '',
  ]
}

export async function gep(path: string, options: { function: string; json?: boolean }): Promise<void> {
  const geps = listGeps((await readTolerantly(path)).definition(options.function).body)
  if (options.json) return writeJson(geps)
  if (geps.length === 0) say(`${options.function} has no getelementptr instruction`)
  const lines = geps.flatMap(({ text, indices, sum }) => {
    const rows = indices.map(({ operand, container, struct, type, term }) => [
      '',
      operand,
      struct ? `field of ${struct.map.type}` : container === 'pointer' ? 'whole elements' : `in the ${container}`,
      type,
      `adds ${term}`,
    ])
    return [text, ...columns('lllll', rows), `  = ${sum}`, '']
  })
  writeLines(lines.slice(0, -1))
}

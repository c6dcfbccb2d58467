import { heading, row } from '../measure.ts'
import { KINDS } from './inputs.ts'

/** By the name of its row, a figure for one module. */
export type Figures = Record<string, string>

/** Prints a column for each kind of module, with its three sizes in each cell. */
export async function tabulate(title: string, measure: (file: string) => Figures | Promise<Figures>): Promise<void> {
  const columns: Figures[][] = []
  for (const { counts, make } of Object.values(KINDS)) {
    const sizes: Figures[] = []
    for (const count of counts) sizes.push(await measure(make(count)))
    columns.push(sizes)
  }
  heading(title, ...Object.keys(KINDS))
  for (const name of Object.keys(columns[0][0]))
    row(name, ...columns.map((sizes) => sizes.map((figures) => figures[name]).join(' / ')))
}

/** The command line beside `opt`, as whole processes. */
import { cppDebug, generated, scratch, SHAPES, sqlite, sqliteDebug } from './inputs.ts'
import { best, heading, irscope, race, row, spell } from './measure.ts'

export function reading(): void {
  heading('Work', 'irscope', 'opt-22', 'Speed-up')
  for (const [name, file] of Object.entries({ SQLite: sqlite(), 'SQLite -g': sqliteDebug(), 'C++ -g': cppDebug() })) {
    race(`Decode ${name}`, irscope('stats', file), ['opt-22', '-disable-output', '-disable-verify', file])
    race(`Print ${name}`, irscope('print', file), ['opt-22', '-S', '-disable-verify', file])
    race(`Verify ${name}`, irscope('verify', file), ['opt-22', '-disable-output', file])
  }
}

export function passes(): void {
  const names = 'mem2reg,reassociate,early-cse,simplifycfg,dce'
  heading('Five passes on', 'irscope', 'opt-22', 'Speed-up')
  for (const [name, file] of Object.entries({ SQLite: sqlite(), 'SQLite -g': sqliteDebug(), 'C++ -g': cppDebug() })) {
    const ours = irscope('opt', file, '--passes', names, '-o', scratch('ours.ll'))
    const theirs = ['opt-22', '-S', `-passes=${names}`, file, '-o', scratch('theirs.ll')]
    race(name, ours, theirs)
    race(`${name}, every step recorded`, [...ours, '--save', scratch('ours.irdb')], theirs)
  }
}

export function scaling(): void {
  const counts = [10_000, 100_000]
  heading('Default pipeline, recorded, on', ...counts.map((count) => `${count.toLocaleString('en')} repeats`), 'Growth')
  for (const [name, text] of Object.entries(SHAPES)) {
    const files = counts.map((count) => generated(`${name} ${count}.ll`, () => text(count)))
    const [small, large] = best(
      files.map((file) => irscope('opt', file, '--save', scratch('ours.irdb'))),
      1,
    )
    row(name, spell(small), spell(large), `${(large.seconds / small.seconds).toFixed(1)}×`)
  }
}

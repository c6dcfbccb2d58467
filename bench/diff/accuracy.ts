/** The matcher against LLVM's own identity for instructions, on each step of a real `-O2`. */
import { match } from '../../src/main/diff/match'
import { Outline, Role } from '../../src/main/diff/outline'
import { readVersion, type Version } from '../../src/main/diff/version'

interface Dump {
  version: Version
  /** By item; 0 for all but instructions. */
  addresses: number[]
}

/** Pairs that the matcher made, those that there are, and those that are both. */
class Tally {
  made = 0
  real = 0
  right = 0

  cells(): string[] {
    const percent = (whole: number): string => `${((100 * this.right) / whole).toFixed(2)}%`
    return [this.real.toLocaleString('en'), percent(this.made), percent(this.real)]
  }
}

const ADDRESS = / +; (0x[\da-f]+)$/gm

function read(text: string, hide: (text: string) => string): Dump {
  const version = readVersion(hide(text.replace(ADDRESS, '')))
  const printed = Array.from(text.matchAll(ADDRESS), ([, address]) => Number(address))
  let next = 0
  const addresses = Array.from(Outline.of(version).roles, (role) => (role === Role.Instruction ? printed[next++] : 0))
  if (next !== printed.length) throw new Error('an instruction has no address')
  return { version, addresses }
}

/** As if LLVM had discarded the names of values. */
export function withoutNames(text: string): string {
  const numbers = new Map<string, number>()
  const numberOf = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1
  return text.replace(/%(?!struct\.|union\.)([-\w.$]+)|^([-\w.$]+):/gm, (_, local?: string, label = '') =>
    local ? `%${numberOf(local)}` : `${numberOf(label)}:`,
  )
}

/** `all` is of every instruction, and `changed` of those that did not keep their text, names apart. */
export function measure(
  log: string,
  hide = (text: string): string => text,
): { steps: number; all: Tally; changed: Tally } {
  const [all, changed] = [new Tally(), new Tally()]
  const latest = new Map<string, Dump>()
  let steps = 0
  for (const [text, name] of log.matchAll(/^define [^@]*@([\w.]+)[^]*?^}$/gm)) {
    const [before, after] = [latest.get(name), read(text, hide)]
    latest.set(name, after)
    if (!before || before.version.code.text === after.version.code.text) continue
    steps++
    const pairing = match(before.version, after.version)
    const itemAt = new Map(before.addresses.map((address, item) => [address, item]))
    const isUntouched = (old: number, item: number): boolean =>
      spell(pairing.before, old, before.addresses) === spell(pairing.after, item, after.addresses)
    for (const [item, address] of after.addresses.entries()) {
      if (address === 0) continue
      const [made, real] = [pairing.olds[item], itemAt.get(address) ?? -1]
      for (const tally of real >= 0 && isUntouched(real, item) ? [all] : [all, changed]) {
        tally.made += Number(made >= 0)
        tally.real += Number(real >= 0)
        tally.right += Number(made >= 0 && made === real)
      }
    }
  }
  return { steps, all, changed }
}

function spell(outline: Outline, item: number, addresses: number[]): string {
  const operands = outline.operandsOf(item).map((operand) => addresses[operand])
  return `${outline.text(item).replace(/[%!#][-\w.$]+/g, '')} ${operands.join()}`
}

import * as fc from 'fast-check'
import { functionOf } from './rewrites'

/**
 * Seeded random functions over `i3` or `i2`, made of the given operations with selects: a run of code, a diamond that
 * ends in a phi, a loop of two turns around another phi, and an unreachable block that uses itself.
 */
export async function randomFunctions(opcodes: string[], count: number, seed: number): Promise<string[]> {
  const dice = fc.array(fc.noBias(fc.nat(9999)), { minLength: 200, maxLength: 200 })
  return (await fc.sample(dice, { seed, numRuns: count })).map((rolls) => randomFunction(opcodes, rolls))
}

function randomFunction(opcodes: string[], rolls: number[]): string {
  const roll = (sides: number) => (rolls.pop() ?? 0) % sides
  const pick = <Item>(items: Item[]) => items[roll(items.length)]
  const bits = pick([2, 3, 3, 3])
  const lines: string[] = []
  const constant = () => (roll(30) === 0 ? pick(['undef', 'poison']) : `${roll(2 ** bits) - 2 ** (bits - 1)}`)
  const operand = (scope: string[]) => (roll(4) === 0 ? constant() : pick(roll(2) ? scope : scope.slice(-2)))

  const grow = (outer: string[], most: number) => {
    const scope = [...outer]
    for (let left = roll(most + 1); left > 0; left--) {
      const opcode = pick([...opcodes, 'select'])
      const flags = /add|sub|mul|shl/.test(opcode) ? pick(['', '', 'nuw', 'nsw', 'nuw nsw']) : ''
      const [a, b] = [roll(3) ? scope[scope.length - 1] : operand(scope), operand(scope)]
      const forms: Record<string, string> = {
        select: `select i1 %c, T ${a}, T ${b}`,
        neg: `sub T 0, ${a}`,
        not: `xor T ${a}, -1`,
      }
      scope.push(`%v${lines.length}`)
      lines.push(
        `%v${lines.length} = ${forms[opcode] ?? `${opcode} ${flags} T ${(roll(4) ? [a, b] : [b, a]).join(', ')}`}`,
      )
      if (roll(8) === 0) lines.push(`use ${scope.at(-1)}`)
    }
    return scope
  }

  let scope = grow(['%n', '%x'], 8)
  if (roll(3) === 0) {
    lines.push('br i1 %c, label %then, label %join; dead:; %self = mul T %self, 1; br label %join; then:')
    const value = operand(grow(scope, 2))
    lines.push(`br label %join; join:; %p = phi T [ ${constant()}, %entry ], [ ${value}, %then ], [ 1, %dead ]`)
    scope = grow([...scope, '%p'], 3)
  }
  if (roll(3) === 0) {
    lines.push('br label %before; before:; br label %loop; loop:; %again = phi i1 [ true, %before ], [ false, %latch ]')
    const at = lines.push('') - 1
    const initial = operand(scope)
    scope = grow([...scope, '%q'], 4)
    lines[at] = `%q = phi T [ ${initial}, %before ], [ ${operand(scope)}, %latch ]`
    lines.push('br i1 %again, label %latch, label %exit; latch:; br label %loop; exit:')
  }
  lines.push(`%r = ${pick(['add', 'mul'])} T ${scope.at(-1)}, ${operand(scope)}`)
  return functionOf(lines.join('; '), `i${bits}`)
}

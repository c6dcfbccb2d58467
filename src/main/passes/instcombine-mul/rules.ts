import { cycles } from '../../analysis/cycles'
import { canBeUndef, shiftsInRange } from '../../analysis/definedness'
import { Flag, Op } from '../../ir/opcodes'
import { signed, signedMinimum } from '../../ir/semantics/integer'
import { isConstant, type Value } from '../../ir/value'
import { simplifyExpression } from '../simplify'
import { negatedValue } from '../simplify/expression'
import type { Bindings } from '../simplify/pattern'
import { because, rule, type Rule, type Verdict } from './rule'
import type { Site } from './site'

const commute = rule('commute', 'C·X → X·C', {
  'X · Y': ({ X, Y }, { inst, expression }) => {
    if (X !== expression.operands[0] || !isConstant(X) || isConstant(Y)) return null
    return because('the constant goes on the right, where the other rules look for it', ({ edit }) => {
      edit.update(inst, { operands: [Y, X] })
      return inst
    })
  },
})

const mergeConstants = rule('merge-constants', '(X·C1)·C2 → X·(C1·C2)', {
  '(X · C1) · C2': ({ X, C1, C2, 'X · C1': inner }, at) => {
    const product = at.integer(C1) * at.integer(C2)
    const flags = at.wrapFlags(inner) & ~(signed(at.bits, product) === product ? 0 : Flag.Nsw)
    return because('two multiplications by constants are one', (b) => b.make(Op.Mul, [X, at.constant(product)], flags))
  },
})

const simplify = rule('simplify', 'C1·C2; X·0; X·1; X·undef → 0; X·poison; (X /exact Y)·Y → X', {
  'X · Y': (_, at) => {
    const found = simplifyExpression(at.body, at.expression)
    return found ? because(found.reason, () => found.value) : 'the product is neither a constant nor an existing value'
  },
})

const distribute = rule('distribute', '(A ± B)·Z → A·Z ± B·Z; A·B ± A·D → A·(B ± D)', {
  '(A + B) · Z': (bindings, at) => expand(Op.Add, bindings, at),
  '(A − B) · Z': (bindings, at) => expand(Op.Sub, bindings, at),
  '(A · B) + (A · D)': (bindings, at) => factor(Op.Add, bindings, at),
  '(A · B) − (A · D)': (bindings, at) => factor(Op.Sub, bindings, at),
})

function expand(opcode: Op, { A, B, Z }: Bindings, at: Site): Verdict {
  const left = at.simplified(Op.Mul, A, Z)
  const right = left && at.simplified(Op.Mul, B, Z)
  if (!right) return 'expanding would leave a product that does not simplify away'
  if (canBeUndef(at.body, Z)) return 'the multiplier may be undef, and expanding would use it twice'
  return because(
    'both products simplify away',
    (b) => at.simplified(opcode, left, right) || b.make(opcode, [left, right]),
  )
}

function factor(opcode: Op, { A, B, D, 'A · B': left, 'A · D': right }: Bindings, at: Site): Verdict {
  const combined = at.simplified(opcode, B, D)
  if (combined) return because('the products share A, and B ± D simplifies', (b) => b.make(Op.Mul, [A, combined]))
  return (
    at.shared(left, 'first product') ??
    at.shared(right, 'second product') ??
    because('the products share A, and each has one use', (b) => b.make(Op.Mul, [A, b.make(opcode, [B, D])]))
  )
}

const minusOne = rule('minus-one', 'X·−1 → 0 − X', {
  'X · −1': ({ X }, at) =>
    // 1·−1 does not wrap as unsigned, but 0 − 1 does.
    because('multiplying by −1 negates', (b) => b.make(Op.Sub, [at.constant(0n), X], at.wrapFlags() & Flag.Nsw)),
})

const shlIntoConstant = rule('shl-into-constant', '(X << C1)·C2 → X·(C2 << C1)', {
  '(X << C1) · C2': ({ X, C1, C2, 'X << C1': shift }, at) => {
    if (!shiftsInRange(at.body, C1)) return 'the shift is by the width of the type or more'
    const shifted = signed(at.bits, at.integer(C2) << at.integer(C1))
    const flags = at.wrapFlags(shift) & ~(shifted === signedMinimum(at.bits) ? Flag.Nsw : 0)
    return because('the constant can be shifted instead', (b) => b.make(Op.Mul, [X, at.constant(shifted)], flags))
  },
})

const powerOfTwo = rule('power-of-two', 'X·2ⁿ → X << n', {
  'X · C': ({ X, C }, at) => {
    const n = at.exponent(at.integer(C))
    if (n === null) return `${at.integer(C)} is not a power of two`
    // 1·INT_MIN does not overflow, but shifting 1 into the sign bit does.
    const flags = at.wrapFlags() & ~(n === at.bits - 1 ? Flag.Nsw : 0)
    return because(`the constant is 2 to the power ${n}`, (b) => b.make(Op.Shl, [X, at.constant(BigInt(n))], flags))
  },
})

const negativePowerOfTwo = rule('negative-power-of-two', '(Y − X)·−2ⁿ → (X − Y)·2ⁿ; (Y + C)·−2ⁿ → (−C − Y)·2ⁿ', {
  '(Y − X) · C': ({ X, Y, C, 'Y − X': inner }, at) => moveSign(inner, [X, Y], C, at),
  '(Y + C1) · C': ({ Y, C1, C, 'Y + C1': inner }, at) => moveSign(inner, [at.constant(-at.integer(C1)), Y], C, at),
})

/** The difference of `operands` is −`inner`. */
function moveSign(inner: Value, operands: Value[], C: Value, at: Site): Verdict {
  const power = -at.integer(C)
  if (!at.exponent(power)) return `${at.integer(C)} is not −2ⁿ for an n above 0`
  return (
    at.shared(inner, 'inner operation') ??
    because(`the inner operation can take the sign, which leaves ${power}, a power of two`, (b) =>
      b.make(Op.Mul, [b.make(Op.Sub, operands), at.constant(power)]),
    )
  )
}

const addConstant = rule('add-constant', '(X + C1)·C2 → X·C2 + C1·C2', {
  '(X + C1) · C2': ({ X, C1, C2, 'X + C1': sum }, at) =>
    at.shared(sum, 'add') ??
    because('the add has one use, and the two constants fold', (b) => {
      const flags = at.wrapFlags(sum) & Flag.Nuw
      return b.make(Op.Add, [b.make(Op.Mul, [X, C2], flags), at.constant(at.integer(C1) * at.integer(C2))], flags)
    }),
})

/** The product of a constant and C, or 0 if the value is not a constant that folds. */
const foldedProduct = (value: Value, C: Value, at: Site): Value =>
  isConstant(value) ? at.simplified(Op.Mul, value, C) : 0

const intoSelect = rule('into-select', 'select(c, A, B)·C → select(c, A·C, B·C)', {
  'select(P, A, B) · C': ({ P, A, B, C, 'select(P, A, B)': select }, at) => {
    if (!foldedProduct(A, C, at) && !foldedProduct(B, C, at)) return 'neither arm of the select is a constant'
    return (
      at.shared(select, 'select') ??
      because('the select has one use, and a constant arm folds', (b) => {
        const arms = [A, B].map((arm) => foldedProduct(arm, C, at) || b.make(Op.Mul, [arm, C], at.wrapFlags()))
        const result = b.make(Op.Select, [P, ...arms])
        b.edit.update(result, { attachments: at.body.attachments(select) })
        return result
      })
    )
  },
})

const intoPhi = rule('into-phi', 'phi(…)·C → phi of the products', {
  'X · C': ({ X: phi, C }, at) => {
    if (at.body.opcode(phi) !== Op.Phi) return null
    const shared = at.shared(phi, 'phi')
    if (shared) return shared
    const operands = at.body
      .operands(phi)
      .map((operand, position) => (position % 2 ? operand : foldedProduct(operand, C, at)))
    const open = operands.indexOf(0)
    if (open !== operands.lastIndexOf(0)) return 'more than one incoming value is not a constant'
    return (
      (open < 0 ? null : whyNoRoom(operands[open + 1], phi, at)) ??
      because('the phi has one use, and its constants fold', (b) => {
        if (open >= 0) {
          const end = at.body.last(operands[open + 1])
          operands[open] = b.make(Op.Mul, [at.body.operand(phi, open), C], at.wrapFlags(), end)
        }
        return b.make(Op.Phi, operands, 0, phi)
      })
    )
  },
})

/** What keeps a multiply from moving to the end of a block that leads to the phi, or null. */
function whyNoRoom(block: Value, phi: Value, { body, analyses }: Site): string | null {
  const source = 'the value that is not a constant comes from a block that'
  const end = body.last(block)
  if (body.opcode(end) !== Op.Br || body.operandCount(end) !== 1) return `${source} does not end in a plain branch`
  const leaders = analyses.get(cycles, body)
  if (!leaders[block]) return `${source} is unreachable`
  return leaders[block] === leaders[body.block(phi)] ? `${source} can be reached from the phi, in a loop` : null
}

const bothNegated = rule('both-negated', '(−X)·(−Y) → X·Y', {
  '−X · −Y': ({ X, Y, '−X': left, '−Y': right }, at) =>
    because('the two signs cancel', (b) => b.make(Op.Mul, [X, Y], at.wrapFlags(left, right) & Flag.Nsw)),
  '−X · Y': ({ Y }) => (isConstant(Y) ? null : 'only one operand is negated'),
})

const divTimesDivisor = rule('div-times-divisor', '(X / Y)·Y → X − X % Y; (X / Y)·−Y → X % Y − X; if exact, X or −X', {
  '(X udiv Y) · Z': (bindings, at) => undoDivision(bindings['X udiv Y'], Op.URem, bindings, at),
  '(X sdiv Y) · Z': (bindings, at) => undoDivision(bindings['X sdiv Y'], Op.SRem, bindings, at),
})

function undoDivision(division: Value, remainder: Op, { X, Y, Z }: Bindings, at: Site): Verdict {
  const isSame = Z === Y
  if (!isSame && !isNegation(Z, Y, at)) return 'the multiplier is neither the divisor nor its negation'
  const shared = at.shared(division, 'division')
  if (shared) return shared
  if (at.body.has(division, Flag.Exact)) {
    return because('the division is exact', (b) => (isSame ? X : b.make(Op.Sub, [at.constant(0n), X])))
  }
  const freezes = canBeUndef(at.body, X)
  const caution = freezes ? '; X is frozen, since it may be undef and is now used twice' : ''
  return because(`multiplying back gives X less the remainder${caution}`, (b) => {
    const dividend = freezes ? b.make(Op.Freeze, [X]) : X
    const rest = b.make(remainder, [dividend, Y])
    return b.make(Op.Sub, isSame ? [dividend, rest] : [rest, dividend])
  })
}

function isNegation(value: Value, of: Value, { body, bits }: Site): boolean {
  const { constants } = body.module
  const integer = constants.integerOf(of)
  if (integer !== null && constants.integerOf(value) === signed(bits, -integer)) return true
  return negatedValue(body, value) === of
}

const shlOfOne = rule('shl-of-one', '(1 << Y)·X → X << Y', {
  '(1 << Y) · X': ({ X, Y, '1 << Y': power }, at) => {
    const flags = (at.wrapFlags() & Flag.Nuw) | (at.wrapFlags(power) & Flag.Nsw)
    return because('1 << Y is a power of two', (b) => b.make(Op.Shl, [X, Y], flags))
  },
})

const boolean = rule('boolean', 'mul i1 → and', {
  'X · Y': ({ X, Y }, at) =>
    at.bits === 1 ? because('a product of bits is 1 only if both are', (b) => b.make(Op.And, [X, Y])) : null,
})

/** The first that applies wins. */
export const RULES: readonly Rule[] = [
  commute,
  mergeConstants,
  simplify,
  distribute,
  minusOne,
  shlIntoConstant,
  powerOfTwo,
  negativePowerOfTwo,
  addConstant,
  intoSelect,
  intoPhi,
  bothNegated,
  divTimesDivisor,
  shlOfOne,
  boolean,
]

import { describe, expect, it } from 'vitest'
import { codeAfter, codeOf, tidy } from '../../../testing/code'
import { optimize } from '../../../testing/ir'
import { simplifyCfg } from '.'

const define = (code: string, rest = '') => `declare void @g(i32)
declare i32 @personality(...)
define i32 @f(i1 %c, i1 %d, i32 %x) personality ptr @personality {
${code}
}
${rest}`

const becomes = (code: string, wanted: string, rest = '') =>
  expect(codeAfter(simplifyCfg, define(code, rest))).toBe(tidy(wanted))
const stays = (code: string, rest = '') => becomes(code, code, rest)

describe('simplifycfg', () => {
  it('folds a constant switch, and erases the loop that only it led to', () => {
    const code = `entry:
        switch i32 2, label %loop [ i32 1, label %out  i32 2, label %out ]
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %latch ]
        %next = add i32 %i, 1
        br label %latch
      latch:
        br i1 %c, label %loop, label %out
      out:
        %r = phi i32 [ %x, %entry ], [ %x, %entry ], [ %next, %latch ]
        ret i32 %r`
    becomes(code, 'entry:\nret i32 %x')
  })

  it('adds the weights of the cases that it drops to the default', () => {
    const code = `switch i32 %x, label %other [ i32 1, label %other  i32 2, label %two ], !prof !0
      other: ret i32 0
      two: ret i32 2`
    const result = optimize(define(code, '!0 = !{!"branch_weights", i32 1, i32 20, i32 300}'), [simplifyCfg])
    expect(codeOf(result)).toContain('switch i32 %x, label %other [\ni32 2, label %two\n], !prof !1')
    expect(result).toContain('!1 = !{!"branch_weights", i32 21, i32 300}')
  })

  const triangle = (operation: string) => `entry:
      br i1 %c, label %join, label %arm, !prof !0
    arm:
      %y = ${operation}
      br label %join
    join:
      %r = phi i32 [ 1, %entry ], [ %y, %arm ]
      ret i32 %r`
  const WEIGHTS = '!0 = !{!"branch_weights", i32 1, i32 9}'

  it('turns a cheap triangle into a select with its weights', () => {
    const wanted = 'entry:\n%y = add nsw i32 %x, 1\n%r.sel = select i1 %c, i32 1, i32 %y, !prof !0\nret i32 %r.sel'
    becomes(triangle('add nsw i32 %x, 1'), wanted, WEIGHTS)
  })

  it.each(['udiv i32 1, %x', 'load i32, ptr @g, align 4'])('does not run %s early', (operation) => {
    stays(triangle(operation), WEIGHTS)
  })

  it('sends an edge that decides a branch straight on', () => {
    const code = (edge: string, test: string) => `entry:
        br i1 %c, label %rhs, label %${edge}
      rhs:
        call void @g(i32 0)
        ${test}
      yes:
        ret i32 1
      no:
        ret i32 0`
    const test =
      'br label %end\nend:\n%both = phi i1 [ false, %entry ], [ %d, %rhs ]\nbr i1 %both, label %yes, label %no'
    becomes(code('end', test), code('no', 'br i1 %d, label %yes, label %no'))
  })

  it('keeps an empty block that tells two edges apart', () => {
    stays(`entry:
        switch i32 %x, label %join [
          i32 1, label %empty
        ]
      empty:
        br label %join
      join:
        %r = phi i32 [ 5, %entry ], [ 6, %empty ]
        ret i32 %r`)
  })

  it('keeps exception pads and endless loops', () => {
    stays(`entry:
        invoke void @g(i32 0)
          to label %spin unwind label %pad
      pad:
        %e = landingpad { ptr, i32 }
          cleanup
        br label %spin
      spin:
        br label %spin`)
  })

  it('keeps blocks whose address is taken, and empties those that nothing reaches', () => {
    const addresses = '@table = global [2 x ptr] [ptr blockaddress(@f, %live), ptr blockaddress(@f, %dead)]'
    const code = (dead: string) => `entry:\nbr label %live\ndead:\n${dead}\nlive:\nret i32 0`
    becomes(code('call void @g(i32 1)\nbr label %live'), code('unreachable'), addresses)
  })

  it('keeps the heart of a loop first among the convergent operations of its block', () => {
    stays(`entry:
        %outer = call token @llvm.experimental.convergence.anchor()
        br label %next
      next:
        %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
        ret i32 0`)
  })

  it('gives no loop the claims of another', () => {
    const code = `entry:
        br label %outer
      outer:
        call void @g(i32 0)
        br label %inner
      inner:
        call void @g(i32 1)
        br i1 %c, label %inner, label %latch, !llvm.loop !0
      latch:
        br label %outer`
    stays(code, '!0 = distinct !{!0, !1}\n!1 = !{!"llvm.loop.mustprogress"}')
  })
})

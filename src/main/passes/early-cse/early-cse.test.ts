import { describe, expect, it } from 'vitest'
import { codeAfter, tidy } from '../../../testing/code'
import { earlyCse } from '.'

const MODULE = `
declare void @use(...) memory(none)
declare void @write()
declare i32 @pure(i32) memory(none)
declare i32 @copies(ptr byval(i32)) memory(none)
declare i32 @reads() memory(read)
declare i32 @together() memory(none) convergent
!0 = !{i32 0, i32 5}
!1 = !{}
`
const after = (code: string) =>
  codeAfter(earlyCse, `${MODULE}define void @f(i32 %x, i32 %y, i1 %c, ptr %p, ptr %q) {\n${code}\nret void\n}`)

/** What is left of `%a` and `%b`, which are both used. */
function pair(first: string, second: string, between = '', type = 'i32') {
  const code = after(`%a = ${first}\n${between}\n%b = ${second}\ncall void (...) @use(${type} %a, ${type} %b)`)
  return code.split('\n').filter((line) => /^%[ab] = /.test(line))
}

describe('early-cse', () => {
  it('matches swapped operands, and keeps the flags and metadata that both have', () => {
    expect(pair('add nuw nsw i32 %x, %y', 'add nsw i32 %y, %x')).toEqual(['%a = add nsw i32 %x, %y'])
    expect(pair('icmp samesign ult i32 %x, %y', 'icmp ugt i32 %y, %x', '', 'i1')).toEqual(['%a = icmp ult i32 %x, %y'])
    expect(pair('load i32, ptr %p, align 4, !range !0, !noundef !1', 'load i32, ptr %p, !noundef !1')).toEqual([
      '%a = load i32, ptr %p, align 4, !noundef !1',
    ])
  })

  it.each([
    ['call i32 @pure(i32 %x)', 'call void @write()'],
    ['call i32 @reads()', 'call void (...) @use()'],
    ['load i32, ptr %p', 'br label %next\nnext:'],
  ])('reuses %s across %s', (code, between) => expect(pair(code, code, between)).toHaveLength(1))

  it.each([
    ['sub i32 %x, %y', 'sub i32 %y, %x', '', 'i32'],
    ['icmp ult i32 %x, %y', 'icmp ult i32 %y, %x', '', 'i1'],
    ['getelementptr i8, ptr %p, i32 %x', 'getelementptr i16, ptr %p, i32 %x', '', 'ptr'],
    ['call range(i32 0, 2) i32 @pure(i32 %x)', 'call i32 @pure(i32 %x)', '', 'i32'],
    ['call i32 @copies(ptr byval(i32) %p)', 'call i32 @copies(ptr byval(i32) %p)', 'call void @write()', 'i32'],
    ['call i32 @together()', 'call i32 @together()', '', 'i32'],
    ['call i32 @reads()', 'call i32 @reads()', 'call void @write()', 'i32'],
    ['load volatile i32, ptr %p', 'load volatile i32, ptr %p', '', 'i32'],
    ['load i32, ptr %p', 'load i32, ptr %p', 'store i32 0, ptr %q', 'i32'],
    ['load i32, ptr %p', 'load i32, ptr %p', 'fence acquire', 'i32'],
    [
      'load i32, ptr %p',
      'load i32, ptr %p',
      'br i1 %c, label %w, label %j\nw:\ncall void @write()\nbr label %j\nj:',
      'i32',
    ],
  ])('keeps %s and %s apart (%#)', (...args) => expect(pair(...args)).toHaveLength(2))

  it('forwards stores, and drops those that make no difference', () => {
    const code = `store i32 %y, ptr %p, align 4
      store i32 %x, ptr %p, align 4
      %a = load i32, ptr %p, align 4
      store i32 %a, ptr %p, align 4
      %narrow = load i8, ptr %p, align 4
      store i32 0, ptr %p, align 4
      call void (...) @use(i32 %a, i8 %narrow)
      store i32 1, ptr %p, align 4`
    expect(after(code)).toBe(
      tidy(`store i32 %x, ptr %p, align 4
        %narrow = load i8, ptr %p, align 4
        store i32 0, ptr %p, align 4
        call void (...) @use(i32 %x, i8 %narrow)
        store i32 1, ptr %p, align 4
        ret void`),
    )
  })

  it('knows a condition below its edges only, and nothing from a sibling', () => {
    const code = `entry:
        br i1 %c, label %yes, label %join
      yes:
        %a = mul i32 %x, %y
        %s = select i1 %c, i32 %a, i32 %y
        call void (...) @use(i32 %s)
        br label %join
      join:
        %b = mul i32 %x, %y
        %t = select i1 %c, i32 %b, i32 %y
        call void (...) @use(i32 %t)`
    expect(after(code)).toBe(tidy(`${code.replace(/%s = .*/, '').replace('%s', '%a')}\nret void`))
  })
})

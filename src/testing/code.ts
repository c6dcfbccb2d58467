import type { Pass } from '../main/passes/pass'
import { optimize } from './ir'
import { tool } from './llvm'

/** The body of `@f`, a line for each label and instruction, without comments or indentation. */
export function codeOf(text: string): string {
  const body = /^define [^\n]*@f\(.*?\{\n(.*?)\n\s*\}$/ms.exec(text.trimStart())?.[1]
  if (body === undefined) throw new Error('the module does not define @f')
  return tidy(body)
}

export function tidy(code: string): string {
  const lines = code.split('\n').map((line) => line.replace(/;.*/, '').trim())
  return lines.filter((line) => line !== '').join('\n')
}

/** The body of `@f` after a pass, whose output LLVM must accept too. */
export function codeAfter(pass: Pass, text: string, version = 22): string {
  const result = optimize(text, [pass])
  tool(`opt-${version}`, ['-disable-output'], result)
  return codeOf(result)
}

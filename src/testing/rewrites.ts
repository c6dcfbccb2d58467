/** Runs a pass on many small functions at once, and proves what it does to them. */
import { Body } from '../main/ir/body'
import type { Journal, RewriteNote, RewriteOutcome } from '../main/ir/journal'
import type { Module } from '../main/ir/module'
import { runPasses } from '../main/passes/driver'
import type { Pass } from '../main/passes/pass'
import { parse } from './ir'
import { combinations, counterexample } from './refinement'

export type Heard = RewriteNote & { after?: RewriteOutcome }

/** Runs a pass, and gives its rewrites. `onRewrite` sees the body before each. */
export function rewritesOf(module: Module, pass: Pass, onRewrite?: (body: Body) => void): Heard[] {
  const heard: Heard[] = []
  const ignore = () => {}
  const journal: Journal = {
    begin(body, note) {
      onRewrite?.(body)
      heard.push({ ...note })
    },
    explain: (outcome) => void (heard[heard.length - 1].after = outcome),
    placed: ignore,
    changed: ignore,
    replaced: ignore,
    erased: ignore,
  }
  for (const { failure } of runPasses(module, [pass], { openJournal: () => ({ of: () => journal, note: ignore }) })) {
    if (failure) throw new Error(failure)
  }
  return heard
}

/**
 * A function of %x, %y, %z and the `i1` %c that returns %r. Lines end in `;`, `T` is its type, and `use %a` is a use that
 * no pass can remove.
 */
export function functionOf(lines: string, type = 'i8', name = 'f'): string {
  const code = lines.replace(/\buse (%\w+)/g, 'call void @use(T $1)').replaceAll(/; */g, '\n  ')
  const text = `define T @${name}(T %x, T %y, T %z, i1 %c, T noundef %n) {\nentry:\n  ${code}\n  ret T %r\n}\n`
  return text.replace(/\bT\b/g, type)
}

export const moduleOf = (functions: string[]) =>
  `declare void @use(...)\n${functions.join('')}`.replaceAll('call void @use', 'call void (...) @use')

export const numberedModuleOf = (functions: string[]) =>
  moduleOf(functions.map((text, index) => text.replace('@f(', `@f${index}(`)))

/** The lines of the last function, as `functionOf` takes them. */
export function linesOf(text: string): string {
  const lines = text.slice(text.lastIndexOf('entry:') + 6, text.lastIndexOf('\n}')).split('\n')
  return lines
    .map((line) => line.replace(/;.*/, '').trim())
    .filter(Boolean)
    .join('; ')
}

/** Every way to choose from each `{a|b}`, where `WRAP` is any wrap flags, `INT` any integer, and `ANY` also undef or poison. */
export function instancesOf(template: string, bits: number): string[] {
  const integers = Array.from({ length: 2 ** bits }, (_, n) => BigInt.asIntN(bits, BigInt(n))).join('|')
  const parts = template
    .replaceAll('WRAP', '{|nuw|nsw|nuw nsw}')
    .replaceAll('ANY', `{${integers}|undef|poison}`)
    .replaceAll('INT', `{${integers}}`)
    .split(/[{}]/)
  return combinations(parts.map((part, index) => (index % 2 ? part.split('|') : [part]))).map((each) => each.join(''))
}

/** Throws unless each rewrite, by itself, refines its function on every input. Gives the rewrites. */
export function prove(pass: Pass, functions: string[]): Heard[] {
  const module = parse(numberedModuleOf(functions))
  const versions = new Map(module.definitions().map(({ body }) => [body, [] as Body[]]))
  const rewrites = rewritesOf(module, pass, (body) => versions.get(body)!.push(copyOf(body)))
  let count = 0
  for (const [index, [last, earlier]] of [...versions].entries()) {
    for (const [step, source] of earlier.entries()) {
      const inputs = counterexample(source, earlier[step + 1] ?? last)
      const { rule } = rewrites[count++]
      if (inputs !== null) throw new Error(`rewrite ${step}, ${rule}, is wrong for ${inputs} in\n${functions[index]}`)
    }
  }
  return rewrites
}

export const proveInstances = (pass: Pass, template: string, widths: number[]): Heard[] =>
  widths.flatMap((bits) =>
    prove(
      pass,
      instancesOf(template, bits).map((lines) => functionOf(lines, `i${bits}`)),
    ),
  )

function copyOf(body: Body): Body {
  const copy = new Body(body.module, body.global, body.argumentCount)
  copy.rows.copyFrom(body.rows)
  copy.details = body.details
  return copy
}

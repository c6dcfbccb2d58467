/** The text of `-passes=`, as a flat list from which any pass can be left out. */

/** Such as `function<eager-inv>` or `loop-mssa`. Passes that share one share the object. */
interface Adaptor {
  text: string
}

export interface NestedPass {
  /** With its parameters. */
  text: string
  /** From the outside in. */
  adaptors: readonly Adaptor[]
}

export function parsePipeline(text: string): NestedPass[] {
  const passes: NestedPass[] = []
  let adaptors: Adaptor[] = []
  for (const [, name, mark] of text.matchAll(/((?:[^<(),]|<[^>]*>)*)([(),]|$)/g)) {
    if (mark === '(') adaptors = [...adaptors, { text: name }]
    else if (name) passes.push({ text: name, adaptors })
    if (mark === ')') adaptors = adaptors.slice(0, -1)
  }
  return passes
}

export function pipelineText(passes: readonly NestedPass[]): string {
  let text = ''
  let open: readonly Adaptor[] = []
  for (const { text: name, adaptors } of passes) {
    const shared = open.filter((adaptor, depth) => adaptor === adaptors[depth]).length
    const opening = adaptors.slice(shared).map((adaptor) => `${adaptor.text}(`)
    text += ')'.repeat(open.length - shared) + (text && ',') + opening.join('') + name
    open = adaptors
  }
  return text + ')'.repeat(open.length)
}

export const withoutParameters = (text: string): string => text.replace(/<.*/s, '')

/** Whether it sees one function at a time, and so must keep what internal functions and variables do. */
export const runsOnFunctions = ({ adaptors }: NestedPass): boolean =>
  adaptors.some(({ text }) => withoutParameters(text) === 'function')

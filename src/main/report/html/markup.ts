/** HTML that is safe to put in a page. Only `markup` makes it, so text from a file can only get in escaped. */
class Markup {
  constructor(readonly source: string) {}
}
export type { Markup }

type Content = Markup | string | number | null | false | readonly Content[]

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source
  if (content === null || content === false) return ''
  if (typeof content === 'object') return content.map(sourceOf).join('')
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character])
}

/** Escapes every value. Line breaks and indents of the template itself become one line break. */
export function markup(template: TemplateStringsArray, ...values: Content[]): Markup {
  const pieces = template.map((piece, index) => piece.replace(/\n\s*/g, '\n') + sourceOf(values[index] ?? null))
  return new Markup(pieces.join(''))
}

/** For the product's own style, script and pictures, which escape what they hold. */
export const ownMarkup = (source: string): Markup => new Markup(source)

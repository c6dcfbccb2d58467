import { TOKEN_SIZE, TokenKind, type Code } from '../../../shared/model/code'
import type { StructMap } from '../../../shared/model/inspection'
import { structMap } from '../inspect/layouts'
import { findSubject } from '../inspect/subject'
import type { View } from '../view'

/** The layouts of the structs that the code in a report names, and of those within them. */
export class LayoutFinder {
  /** Null for a type that has no layout. */
  private readonly known = new Map<string, StructMap | null>()

  /** A view is costly, so it is asked for only if the code names a new type. */
  add({ text, tokens }: Code, getView: () => View): void {
    const names = new Set<string>()
    for (let at = 0; at < tokens.length; at += TOKEN_SIZE) {
      if (tokens[at + 2] === TokenKind.NamedType) names.add(text.slice(tokens[at], tokens[at + 1]))
    }
    const fresh = [...names].filter((name) => !this.known.has(name))
    if (fresh.length === 0) return
    const view = getView()
    const types = new Set(
      fresh.flatMap((name) => {
        this.known.set(name, null)
        const subject = findSubject(view, name)
        return subject?.kind === 'type' ? subject.type : []
      }),
    )
    for (const type of types) {
      const map = type.name > 0 ? structMap(view.module, type) : null
      if (map) this.known.set(map.type, map)
      for (const part of type.subtypes) if (part.isAggregate) types.add(part)
    }
  }

  found(): StructMap[] {
    return [...this.known.values()].filter((map) => map !== null)
  }
}

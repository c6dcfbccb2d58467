/** Names as IR spells them, and as people read them. */

/** Longer symbols stay as they are: what they stand for can be exponentially longer still. */
const LONGEST_MANGLED = 4096

/** Whether a name, without `@`, looks like a symbol of C++ or Rust. */
export const isMangled = (name: string): boolean => /^(_?_[ZR]|\?)/.test(name) && name.length <= LONGEST_MANGLED

/** `@"a\22b"` is `a"b`. */
export function nameIn(spelling: string): string {
  if (spelling[1] !== '"') return spelling.slice(1)
  return spelling.slice(2, -1).replace(/\\\\|(?:\\[\da-f]{2})+/gi, (escapes) => {
    const bytes = escapes.match(/\w\w/g)?.map((hex) => parseInt(hex, 16))
    return bytes ? new TextDecoder().decode(Uint8Array.from(bytes)) : '\\'
  })
}

/** The reverse of `nameIn`, as LLVM prints it. */
export function spell(sigil: '@' | '%', name: string): string {
  if (/^([-a-z$._][-\w$.]*|\d+)$/i.test(name)) return sigil + name
  const escape = (byte: number): string => `\\${byte.toString(16).toUpperCase().padStart(2, '0')}`
  const escaped = name.replace(/[^ !#-~]+|\\/g, (text) =>
    text === '\\' ? '\\\\' : Array.from(new TextEncoder().encode(text), escape).join(''),
  )
  return `${sigil}"${escaped}"`
}

export const shorten = (text: string, limit: number): string => (text.length > limit ? `${text.slice(0, limit)}…` : text)

/** An operator's name is one piece, so that its `<` or `(` opens nothing. */
const PIECES = /operator(?:\(\)|\s?[-+*/%^&|~!=<>,]+| [\w ]+)|\(anonymous namespace\)|->|::|\w+|[^]/g

/**
 * A demangled name in two parts, without return type, parameters or template arguments: `std::vector<…>` and
 * `push_back`. Any other name is all `base`.
 */
export function splitName(demangled: string): { scope: string; base: string } {
  let path = ['']
  let depth = 0
  /** Rust's `<T as Trait>` is a name and no argument list, so its top level is kept. */
  let kept = 0
  let hasParameters = false
  // Such as `vtable for S`, whose words are all part of the name.
  const hasReturnType = demangled.includes('(') && !/^[\w -]+ (for|to) /.test(demangled)
  for (const [piece] of demangled.replace(/::h[\da-f]{16}$/, '').matchAll(PIECES)) {
    const last = path.length - 1
    if ('<({['.includes(piece)) {
      if (depth === 0) kept = path[last] === '' && (piece !== '<' || last === 0 || demangled.includes('::<impl ')) ? 1 : 0
      hasParameters ||= depth === 0 && kept === 0 && piece === '('
      if (depth === 1 && path[last] === '{') kept = 2
      if (depth < kept) path[last] += piece
      else if (depth === kept && piece === '<') path[last] += '<…>'
      depth++
    } else if ('>)}]'.includes(piece) && depth > 0) {
      if (--depth < kept) path[last] += piece
    } else if (depth > 0) {
      if (depth <= kept) path[last] += piece
    } else if (piece === '::') {
      path.push('')
      hasParameters = false
    } else if (piece === ' ' && !hasParameters && hasReturnType) path = ['']
    else if (!hasParameters) path[last] += piece
  }
  const named = path.filter((part) => part !== '<…>')
  return { base: named.pop() || demangled, scope: named.join('::') }
}

/** Both parts of `splitName` as one. */
export function brief(demangled: string): string {
  const { scope, base } = splitName(demangled)
  return scope ? `${scope}::${base}` : base
}

/** Names as IR spells them, and as people read them. */

/** Longer symbols stay as they are: what they stand for can be exponentially longer still. */
const LONGEST_MANGLED = 4096

/** Whether a name, without `@`, looks like a symbol of C++ or Rust. */
export const isMangled = (name: string): boolean => /^(_?_[ZR]|\?)/.test(name) && name.length <= LONGEST_MANGLED

/** What IR calls a function, whichever module it is in. */
export const symbolOf = (name: string): string => name.replace(/#\d+$/, '')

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

/** An operator's name is one piece, so that its `<` or `(` opens nothing. */
const PIECES =
  /operator(?:\(\)|\[\]| ?(?:<=>|->\*?|(?:<<|>>|[-+*/%^&|!=<>])=|<<|>>|\+\+|--|&&|\|\||[-+*/%^&|~!=<>,])| [\w ]+(?:\[\])?)|->|::|\w+|[^]/g
/** Longer lists of template arguments become `<…>`. */
const LONGEST_ARGUMENTS = 16

/** The pieces of a text, with each outermost pair of brackets as one. */
function outermost(text: string): string[] {
  const pieces: string[] = []
  let depth = 0
  for (const [piece] of text.matchAll(PIECES)) {
    if (depth > 0) pieces[pieces.length - 1] += piece
    else pieces.push(piece)
    if ('<({['.includes(piece)) depth++
    else if ('>)}]'.includes(piece)) depth = Math.max(0, depth - 1)
  }
  return pieces
}

const elide = (piece: string): string =>
  piece[0] === '<' && piece.length > LONGEST_ARGUMENTS ? '<…>' : piece.replace(/^(<.*), >$/, '$1>')

export interface NameParts {
  scope: string
  base: string
  /** In brackets, or empty. */
  parameters: string
}

/** A demangled name in parts, without long template arguments: `std::vector<…>`, `push_back` and `(int)`. */
export function splitName(demangled: string): NameParts {
  const path = ['']
  let parameters = ''
  for (const piece of outermost(demangled)) {
    const last = path.length - 1
    if (piece === '::') {
      path.push('')
      parameters = ''
    } else if (parameters) continue
    else if (piece[0] === '(' && path[last]) parameters = piece
    // Rust's `<T as Trait>` and `<impl T>` are names, and no lists of arguments.
    else if (/^<(.* as |impl )/.test(piece) && !path[last])
      path[last] = `<${outermost(piece.slice(1, -1)).map(elide).join('')}>`
    else if (piece[0] === '<' && !path[last] && last > 0) path.splice(-2, 2, path[last - 1] + elide(piece))
    else path[last] += piece[0] === '<' && last === 0 && !path[last] ? piece : elide(piece)
  }
  return { base: path.pop() || demangled, scope: path.join('::'), parameters }
}

/** The scope and the base of `splitName` as one. */
export function brief(demangled: string): string {
  const { scope, base } = splitName(demangled)
  return scope ? `${scope}::${base}` : base
}

/** How the symbols of the standard libraries start: those of C++, and of Rust in its legacy and v0 manglings. */
const LIBRARY_NAMES = [
  /^_ZZ?(N[KRO]*)?(S[tabsiod]|9__gnu_cxx)/,
  /^_ZN(4core|5alloc|3std|\d+_\$LT\$(\$\w+\$)*(core|alloc|std)\.\.)/,
  /^_R[^C]*C(s[\da-zA-Z]*_)?(4core|5alloc|3std)/,
]

export const isLibraryName = (name: string): boolean => LIBRARY_NAMES.some((start) => start.test(name))

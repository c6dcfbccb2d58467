/** What the reader refuses. Each limit is well above what compilers write. */

export const MAX_FILE_BYTES = 2 ** 30
/** Of types, constants and metadata written inside one another. It bounds every recursion over them. */
export const MAX_NESTING = 500
/** LLVM's own limit. */
export const MAX_INTEGER_BITS = 2 ** 23
/** In one attribute list. */
export const MAX_ATTRIBUTES = 1000
/** After this many syntax errors, the rest of the file is kept as text. */
export const MAX_ERRORS = 100_000

export interface Diagnostic {
  /** In the input's bytes. */
  offset: number
  message: string
  severity: 'error' | 'warning'
}

export interface PlacedDiagnostic extends Diagnostic {
  /** Both from 1. The column counts bytes, as LLVM's does. */
  line: number
  column: number
}

const NEWLINE = 10
/** How much of a long line is shown on each side of the caret. */
const CONTEXT = 100

/** In order of position, each with its line and column, found in one pass over the input. */
export function place<Item extends Diagnostic>(
  bytes: Buffer,
  diagnostics: readonly Item[],
): (Item & PlacedDiagnostic)[] {
  let line = 1
  let lineStart = 0
  let lineEnd = bytes.indexOf(NEWLINE)
  return diagnostics
    .toSorted((a, b) => a.offset - b.offset)
    .map((diagnostic) => {
      for (; lineEnd >= 0 && lineEnd < diagnostic.offset; line++) {
        lineStart = lineEnd + 1
        lineEnd = bytes.indexOf(NEWLINE, lineStart)
      }
      return { ...diagnostic, line, column: diagnostic.offset - lineStart + 1 }
    })
}

/** `file:line:column: error: message`, then the line and a caret. Control characters never reach the terminal. */
export function formatDiagnostic(file: string, bytes: Buffer, diagnostic: PlacedDiagnostic): string {
  const { offset, line, column, severity, message } = diagnostic
  const harmless = (text: string): string => text.replace(/[^\t\P{Cc}]/gu, '\uFFFD')
  const clipped = column - 1 > CONTEXT
  const before = (clipped ? '…' : '') + bytes.toString('utf8', offset - Math.min(column - 1, CONTEXT), offset)
  const [after] = bytes.toString('utf8', offset, offset + CONTEXT).split(/\r?\n/)
  const caret = `${before.replace(/[^\t]/gu, ' ')}^`
  return `${file}:${line}:${column}: ${severity}: ${harmless(message)}\n${harmless(before + after)}\n${caret}\n`
}

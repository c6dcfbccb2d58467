/** Foreign text in GitHub's Markdown. It never becomes markup, a link, a mention or a reference to an issue. */

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** More backticks than any run of them in the text. */
function ticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))
}

export function code(text: string): string {
  const line = oneLine(text)
  const [ticks, space] = [ticksFor(line, 1), line.includes('`') ? ' ' : '']
  return line && ticks + space + line + space + ticks
}

const PLAIN_WORD = /^\(?[\p{L}\p{N}'’−→·]+(?:-\p{L}+|,\d+)*[),.;:…]*$/u

/** Plain words stay as they are, and any other becomes code. */
export const prose = (text: string): string =>
  oneLine(text)
    .split(' ')
    .map((word) =>
      PLAIN_WORD.test(word) ? word : word.replace(/^(.+?)([,.;]?)$/, (_, core, stop) => code(core) + stop),
    )
    .join(' ')

export function fenced(language: string, lines: string[]): string {
  const text = lines.join('\n')
  const ticks = ticksFor(text, 3)
  return `${ticks}${language}\n${text}\n${ticks}`
}

/** `align` has an `l` or an `r` for each column. A pipe ends a cell even within code, and `\\|` does in some readers. */
export function table(align: string, titles: string[], rows: (string | number)[][]): string {
  const cell = (content: string | number): string =>
    String(content)
      .replace(/\\(?=\|)/g, '\\\u200B')
      .replaceAll('|', '\\|')
  const rule = [...align].map((side) => (side === 'r' ? '--:' : '---'))
  return [titles, rule, ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n')
}

export const mermaidLabel = (text: string): string =>
  `"${text.replace(/[^a-z\d .]/giu, (character) => `#${character.codePointAt(0)};`) || ' '}"`

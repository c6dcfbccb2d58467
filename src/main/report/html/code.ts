import type { ReportLine } from '../model'
import { SIGNS } from '../wording'
import { markup, type Markup } from './markup'

export function codeTable(lines: ReportLine[], isDiff: boolean): Markup {
  const rows = lines.map((line) => {
    const { kind, before, after, text } = line
    if (kind === 'comment') return markup`<tr class="gap"><td colspan="${isDiff ? 4 : 2}">${text}</td></tr>`
    if (!isDiff) return markup`<tr><td>${after}</td><td>${highlighted(line)}</td></tr>`
    return markup`<tr class="${kind}"><td>${before}</td><td>${after}</td><td>${SIGNS[kind]}</td><td>${highlighted(line)}</td></tr>`
  })
  const number = markup`<col class="number" />`
  return markup`<table class="code">${number}${isDiff && markup`${number}<col class="sign" />`}<col />${rows}</table>`
}

/** A mark need not be a token, so the text is cut wherever either starts or ends. */
function highlighted({ text, tokens, marks }: ReportLine): (Markup | string)[] {
  const cuts = [0, text.length]
  for (const [start, end] of [...tokens, ...marks]) cuts.push(start, end)
  cuts.sort((a, b) => a - b)
  const pieces: (Markup | string)[] = []
  for (let cut = 1, token = 0, mark = 0; cut < cuts.length; cut++) {
    const start = cuts[cut - 1]
    if (start === cuts[cut]) continue
    while (tokens[token]?.[1] <= start) token++
    while (marks[mark]?.[1] <= start) mark++
    const plain = text.slice(start, cuts[cut])
    const piece = tokens[token]?.[0] <= start ? markup`<i class="${tokens[token][2]}">${plain}</i>` : plain
    pieces.push(marks[mark]?.[0] <= start ? markup`<mark>${piece}</mark>` : piece)
  }
  return pieces
}

import { appendTo } from '../../../shared/group-by'
import { TOKEN_SIZE, type Code } from '../../../shared/model/code'
import { Lines } from '../../diff/lines'
import type { Ids } from '../../store/ids'
import { Edit, editsOf, ID_MARK, type StoredRewrite, type StoredValue } from '../../store/rewrite-log'

/** A local. Blocks and instructions form a ring, in the order of the text. */
interface Entry {
  id: number
  isBlock: boolean
  /** As spelled after `%`; empty for a numbered local, and null where there is no result. */
  name: string | null
  /** Text, and the ids of the locals in it. */
  pieces: StoredValue[]
  previous: Entry
  next: Entry
}

/** Where LLVM starts the comment after a label. */
const COMMENT_COLUMN = 50

/** A function's text with its locals as ids. Stored rewrites are replayed on it, with no parser and no pass. */
export class ReplayedText {
  private readonly entries = new Map<number, Entry>()
  /** Entries that name, or once named, each id. */
  private readonly users = new Map<number, Entry[]>()
  /** The lines up to `{`. It starts and ends the ring. */
  private readonly head = this.entry(0)

  constructor(
    code: Code,
    private readonly ids: Ids,
  ) {
    const lines = new Lines(code)
    this.entry(ids.order[0]).name = ''
    this.placeBlock(ids.order[0], 0)
    for (let line = 0, inHead = true; line < lines.count; line++) {
      const id = code.lineIds[line]
      if (inHead) this.readLine(lines, line, this.head)
      else if (id !== 0) this.readLine(lines, line, this.entry(id))
      inHead &&= !lines.text(line).startsWith('define ')
    }
  }

  /** Gives the ids of the locals that it made, erased, moved or changed. */
  apply(rewrite: StoredRewrite): number[] {
    const touched: number[] = []
    for (const [edit, id, other, text] of editsOf(rewrite)) {
      touched.push(id)
      if (edit === Edit.Erase) unlink(this.entry(id))
      else if (edit === Edit.Replace) this.replace(id, other, touched)
      else if (edit === Edit.PlaceInstruction) link(this.entry(id), this.entry(Number(other)))
      else if (edit === Edit.PlaceBlock) this.placeBlock(id, Number(other))
      else this.write(id, other, text)
    }
    return touched
  }

  /** `%x` or `%3`, or the opcode of an instruction that has no result. Null where the local does not exist now. */
  label(id: number): string | null {
    const entry = this.entries.get(id)
    if (!entry || (entry.next === entry && id > this.ids.argumentCount)) return null
    if (entry.name === null) return /^ *(?:\w*tail )?(#?\w*)/.exec(String(entry.pieces[0]))?.[1] ?? null
    if (entry.name !== '') return `%${entry.name}`
    let number = 0
    for (let argument = 1; argument < id && argument <= this.ids.argumentCount; argument++) {
      if (this.entry(argument).name === '') number++
    }
    for (let above = entry.previous; above !== entry && above !== this.head; above = above.previous) {
      if (above.name === '') number++
    }
    return `%${number}`
  }

  /** Numbered afresh, in LLVM's layout. */
  render(): { text: string; ids: Ids } {
    const entries: Entry[] = []
    for (let entry = this.head.next; entry !== this.head; entry = entry.next) entries.push(entry)
    const order = entries.map((entry) => entry.id)
    const labels = this.labels(order)
    const spell = (piece: StoredValue): string =>
      typeof piece === 'string' ? piece : (labels.get(piece) ?? '<badref>')
    const predecessors = this.predecessors(entries)

    let text = this.head.pieces.map(spell).join('')
    for (const { id, isBlock, name, pieces } of entries) {
      if (!isBlock) {
        text += `\n  ${name !== null ? `${spell(id)} = ` : ''}${pieces.map(spell).join('')}`
        continue
      }
      const label = `${spell(id).slice(1)}:`
      const from = predecessors.get(id)?.reverse().map(spell).join(', ')
      if (id === order[0]) text += name ? `\n${label}` : ''
      else text += `\n\n${label.padEnd(COMMENT_COLUMN - 1)} ; ${from ? `preds = ${from}` : 'No predecessors!'}`
    }
    const limit = order.reduce((most, id) => Math.max(most, id + 1), this.ids.limit)
    return { text: `${text}\n}\n`, ids: { ...this.ids, limit, order } }
  }

  private labels(order: number[]): Map<number, string> {
    const labels = new Map<number, string>()
    let number = 0
    for (const id of [...Array.from({ length: this.ids.argumentCount }, (_, index) => index + 1), ...order]) {
      const { name } = this.entry(id)
      if (name !== null) labels.set(id, `%${name || number++}`)
    }
    return labels
  }

  private predecessors(entries: Entry[]): Map<number, number[]> {
    const found = new Map<number, number[]>()
    let block = 0
    for (const { id, isBlock, pieces } of entries) {
      if (isBlock) block = id
      pieces.forEach((piece, index) => {
        if (typeof piece === 'number' && String(pieces[index - 1]).endsWith('label ')) appendTo(found, piece, block)
      })
    }
    return found
  }

  private readLine(lines: Lines, line: number, entry: Entry): void {
    const { text } = lines.code
    const isFirst = entry.id === 0 ? line === 0 : lines.code.lineIds[line - 1] !== entry.id
    let token = lines.firstToken(line)
    let at = lines.start(line)
    if (!isFirst) entry.pieces.push('\n')
    else if (entry.id !== 0) {
      entry.isBlock = text[at] !== ' '
      link(entry, this.head.previous)
      at += '  '.length
      if (lines.local(token) === entry.id) {
        entry.name = localNameIn(lines.tokenText(token))
        at = lines.tokenEnd(token) + ' = '.length
        token += TOKEN_SIZE
      }
      if (entry.isBlock) return
    }
    for (; token < lines.endToken(line); token += TOKEN_SIZE) {
      const id = lines.local(token)
      if (id === 0) continue
      if (entry.id === 0) this.entry(id).name = localNameIn(lines.tokenText(token))
      entry.pieces.push(text.slice(at, lines.tokenStart(token)), id)
      appendTo(this.users, id, entry)
      at = lines.tokenEnd(token)
    }
    entry.pieces.push(text.slice(at, lines.end(line)))
  }

  private write(id: number, name: number | string, text: string): void {
    const entry = this.entry(id)
    entry.name = typeof name === 'string' ? name : null
    entry.pieces = text.split(ID_MARK).map((piece, index) => (index % 2 ? Number(piece) : piece))
    for (const piece of entry.pieces) if (typeof piece === 'number') appendTo(this.users, piece, entry)
  }

  private replace(id: number, replacement: StoredValue, touched: number[]): void {
    const users = new Set(this.users.get(id))
    this.users.delete(id)
    for (const user of users) {
      if (user === this.head || !user.pieces.includes(id)) continue
      touched.push(user.id)
      user.pieces = user.pieces.map((piece) => (piece === id ? replacement : piece))
      if (typeof replacement === 'number') appendTo(this.users, replacement, user)
    }
  }

  private placeBlock(id: number, next: number): void {
    const block = this.entry(id)
    block.isBlock = true
    link(block, this.entry(next).previous)
  }

  private entry(id: number): Entry {
    let entry = this.entries.get(id)
    if (!entry) {
      entry = { id, isBlock: false, name: null, pieces: [] as StoredValue[] } as Entry
      this.entries.set(id, (entry.previous = entry.next = entry))
    }
    return entry
  }
}

/** Of `%x`, or of the label `x`. */
const localNameIn = (token: string): string => token.replace(/^%?(\d+$)?/, '')

function unlink(entry: Entry): void {
  entry.previous.next = entry.next
  entry.next.previous = entry.previous
  entry.previous = entry.next = entry
}

function link(entry: Entry, previous: Entry): void {
  if (entry === previous) return
  unlink(entry)
  entry.previous = previous
  entry.next = previous.next
  entry.next.previous = previous.next = entry
}

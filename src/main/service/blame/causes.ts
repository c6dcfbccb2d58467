import { nameIn } from '../../../shared/display/names'
import type { LifeEvent, Mention } from '../../../shared/model/changes'
import { TOKEN_SIZE } from '../../../shared/model/code'
import type { Delta } from '../../diff/delta'
import type { Item } from '../../diff/outline'
import { unpaired } from '../../diff/pairing'
import { Edit, editsOf, type StoredRewrite, type StoredValue } from '../../store/rewrite-log'

/** Where one step's new instructions came from, and its erased ones went: as its rewrites tell, or else by its diff. */
export class Causes {
  /** By id. */
  private readonly copies = new Map<number, LifeEvent['inlinedFrom']>()
  private readonly replacements = new Map<number, StoredValue>()

  constructor(
    private readonly delta: Delta,
    pass: string,
    rewrites: readonly StoredRewrite[],
  ) {
    for (const rewrite of rewrites) {
      const copies = rewrite[4]?.copies
      for (const [copy, id] of copies?.pairs ?? []) this.copies.set(copy, { function: copies?.function ?? '', id })
      for (const [edit, id, other] of editsOf(rewrite)) if (edit === Edit.Replace) this.replacements.set(id, other)
    }
    if (rewrites.length > 0) return
    this.askUsers()
    if (/inlin/i.test(pass)) this.findCallees()
  }

  inlinedFrom(item: Item): LifeEvent['inlinedFrom'] {
    return this.copies.get(this.delta.after.ids[item]) ?? null
  }

  replacementOf(old: Item): Mention | null {
    const { before, after } = this.delta
    let value = this.replacements.get(before.ids[old])
    for (
      let left = this.replacements.size;
      typeof value === 'number' && after.itemOf(value) === 0 && left > 0;
      left--
    ) {
      value = this.replacements.get(value)
    }
    if (typeof value === 'string') return { id: 0, text: value }
    return value === undefined || after.itemOf(value) === 0
      ? null
      : { id: value, text: after.name(after.itemOf(value)) }
  }

  /** What a user now has where it had a local. A user that gained or lost tokens tells nothing. */
  private askUsers(): void {
    const { before, after, isChanged, pairing } = this.delta
    for (let item = after.firstBlock; item < after.count; item++) {
      if (!isChanged[item]) continue
      const [oldLine, line] = [before.firstLines[pairing.olds[item]], after.firstLines[item]]
      const shift = after.lines.firstToken(line) - before.lines.firstToken(oldLine)
      const end = before.lines.endOfOperands(oldLine)
      if (after.lines.endOfOperands(line) - end !== shift) continue
      for (let token = before.lines.firstToken(oldLine); token < end; token += TOKEN_SIZE) {
        const id = before.lines.local(token)
        if (id === 0 || pairing.news[before.itemOf(id)] >= 0 || this.replacements.has(id)) continue
        this.replacements.set(id, after.lines.local(token + shift) || after.lines.tokenText(token + shift))
      }
    }
  }

  /** What appears where calls of just one function vanished is a copy from that function. */
  private findCallees(): void {
    const { before, after, pairing } = this.delta
    const everything = { olds: unpaired(pairing.news), news: unpaired(pairing.olds) }
    for (const { olds, news } of [everything, ...pairing.gaps()]) {
      const callees = new Set(olds.map((old) => before.callee(old)).filter((name) => /^@(?!llvm\.)/.test(name)))
      if (callees.size !== 1) continue
      const name = nameIn([...callees][0])
      for (const item of news) this.copies.set(after.ids[item], { function: name, id: 0 })
    }
  }
}

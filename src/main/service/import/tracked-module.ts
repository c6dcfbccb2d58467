import type { Piece } from '../../llvm/log/dump'
import { takeAddresses } from '../../llvm/log/function-text'
import { Section, type PartRow } from '../../store/rows'
import type { Writer } from '../../store/writer'
import { TrackedPart } from './tracked-part'

type PartName = Pick<Piece, 'section' | 'name' | 'defined'>

/** The parts of one module of a tool's run. A function's declaration and its definition are two parts. */
export class TrackedModule {
  /** Its step `input`, and its newest step. */
  inputStep = 0
  lastStep = 0
  /** The newest step after which it was whole. */
  lastWhole: number | null = null
  /** In an outline, a function is known only at the input until it is fetched. */
  isOutline = false
  readonly definitions = new Map<string, TrackedPart>()
  private readonly others = new Map<string, TrackedPart>()
  private lastPosition = 0

  constructor(
    private readonly write: Writer,
    readonly id: number,
    public name: string,
  ) {}

  *parts(): Generator<TrackedPart> {
    yield* this.definitions.values()
    yield* this.others.values()
  }

  /** Made if it is new. */
  part({ section, name, defined }: PartName): TrackedPart {
    const known = defined ? this.definitions.get(name) : this.others.get(section + name)
    if (known) return known
    const position = section === Section.Function ? this.lastPosition + 1 : Number(name)
    const row = { section, name, position, defined }
    const knownUntil = defined && this.isOutline ? this.inputStep : null
    return this.adopt({ ...row, id: this.write.addPart(row, this.id, knownUntil), module: this.id, knownUntil })
  }

  definition(name: string): TrackedPart {
    return this.part({ section: Section.Function, name, defined: true })
  }

  /** Takes up a part that the recording has. */
  adopt(row: PartRow): TrackedPart {
    const part = new TrackedPart(this.write, row)
    if (row.defined) this.definitions.set(row.name, part)
    else this.others.set(row.section + row.name, part)
    this.lastPosition = Math.max(this.lastPosition, row.position)
    return part
  }

  /** Whether it is these pieces and no more, to the byte. */
  isExactly(pieces: readonly Piece[]): boolean {
    const count = [...this.parts()].filter((part) => part.stored).length
    return (
      count === pieces.length &&
      pieces.every((piece) => this.part(piece).stored?.equals(takeAddresses(piece.text).text))
    )
  }

  /** Puts functions in the order of a whole dump. A module has one order, which is the newest. */
  arrange(parts: readonly TrackedPart[]): void {
    const rows = parts.filter((part) => part.row.section === Section.Function).map((part) => part.row)
    if (rows.every((row, index) => index === 0 || rows[index - 1].position < row.position)) return
    // The places that these had are dealt out again, so that functions that are gone keep theirs.
    const positions = rows.map((row) => row.position).sort((a, b) => a - b)
    rows.forEach((row, index) => {
      if (row.position !== positions[index]) this.write.movePart(row.id, (row.position = positions[index]))
    })
  }
}

import {
  countInstructions,
  countMachineInstructions,
  sameButForIndices,
  sameButForNumbers,
} from '../../llvm/log/function-text'
import { Splicer } from '../../llvm/log/splice'
import type { Reader } from '../../store/reader'
import { Section, type PartRow, type StoredForm } from '../../store/rows'
import type { Writer } from '../../store/writer'

/** How a dumped text stands to the last one. `unsure` differs from a text that was not exact. */
export type DumpDifference = 'none' | 'new' | 'gone' | 'real' | 'unsure'

/** Holds one text after another. New buffers would pile up until the collector came. */
class Room {
  private bytes: Buffer | null = null

  hold(text: Buffer): Buffer {
    if (!this.bytes || text.length > this.bytes.length) this.bytes = Buffer.allocUnsafe(Math.ceil(text.length * 1.25))
    return this.bytes.subarray(0, text.copy(this.bytes))
  }
}

/** A part of a module, with its last text, so that a dump that repeats it costs one comparison. */
export class TrackedPart {
  /** As it is in the recording. Null where the part does not exist, or has had no dump. */
  stored: Buffer | null = null
  form: StoredForm = 'exact'
  /** The step that ran on it and left no dump, and whether on nothing else, until a dump tells what that did. */
  pending: { step: number; isAlone: boolean } | null = null
  /** Whether its last dump was the one before the step that is now running. */
  dumpedBefore = false
  /** The same text as it was last dumped, when its `#3` and `!12` may have been others. */
  private seen: Buffer | null = null
  private readonly storedRoom = new Room()
  private readonly seenRoom = new Room()
  private size: number | null = null
  private addresses = ''
  private splicer: Splicer | null = null

  constructor(
    private readonly write: Writer,
    readonly row: PartRow,
  ) {}

  /** Takes up the text that a recording has after `step`. */
  restore(read: Reader, step: number): void {
    const state = read.state(this.row.id, step)
    this.stored = this.seen = state?.version ? read.text(state.version) : null
    this.size = state?.size ?? null
    this.form = state?.form ?? 'exact'
  }

  /** Whether loops can be spliced into it. */
  get isIr(): boolean {
    return this.stored !== null && this.form !== 'machine' && this.form !== 'loop'
  }

  get loops(): Splicer {
    return (this.splicer ??= new Splicer(this.seen ?? Buffer.alloc(0), this.form === 'exact'))
  }

  compare(text: Buffer, form: StoredForm): DumpDifference {
    const { seen, stored } = this
    if (!seen || !stored) return 'new'
    if (text.equals(seen) || (stored !== seen && text.equals(stored))) return 'none'
    const isExact = this.form === 'exact' || this.form === 'machine'
    if (form === 'machine' && sameButForIndices(seen, text)) return 'none'
    if (form === 'exact' && this.row.section === Section.Function && sameButForNumbers(seen, text, isExact)) {
      this.seen = this.seenRoom.hold(text)
      this.splicer = null
      return 'none'
    }
    return isExact ? 'real' : 'unsure'
  }

  /** Whether a text that does not differ must be stored all the same. A whole module needs its own numbers. */
  needs(text: Buffer, form: StoredForm, addresses: number[] | null, inWholeModule: boolean): boolean {
    if (form !== this.form || (addresses !== null && addresses.join() !== this.addresses)) return true
    return inWholeModule && !this.stored?.equals(text)
  }

  /** False, and nothing is stored, if the text is garbled. */
  store(step: number, text: Buffer, form: StoredForm, changed: boolean | null, addresses: number[] | null): boolean {
    const size = this.row.defined ? measure(text, form) : null
    if (this.row.defined && size === null) return false
    this.stored = this.seen = this.storedRoom.hold(text)
    this.size = size
    this.form = form
    this.addresses = addresses?.join() ?? ''
    if (form !== 'spliced') this.splicer = null
    const matching = addresses?.length === size ? addresses : null
    this.write.setDumped(this.row.id, { step, text: this.stored, size, form, changed, addresses: matching })
    return true
  }

  /** A step changed it, or may have, and left no dump. */
  goStale(step: number, changed: true | null): void {
    this.pending = null
    this.dumpedBefore = false
    if (!this.isIr || (this.form === 'stale' && !changed)) return
    this.form = 'stale'
    this.splicer = null
    this.write.setDumped(this.row.id, { step, size: this.size, form: 'stale', changed })
  }

  /** No dump will tell what the pending step did. */
  settle(): void {
    if (this.pending !== null) this.goStale(this.pending.step, null)
  }

  remove(step: number, changed: boolean | null): void {
    this.stored = this.seen = this.size = this.splicer = this.pending = null
    this.form = 'exact'
    this.write.setDumped(this.row.id, { step, text: null, size: null, form: 'exact', changed })
  }
}

function measure(text: Buffer, form: StoredForm): number | null {
  if (form === 'machine') return countMachineInstructions(text)
  return countInstructions(form === 'loop' ? Buffer.concat([Buffer.from('{\n'), text, Buffer.from('}\n')]) : text)
}

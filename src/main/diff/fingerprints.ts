import { TOKEN_SIZE, TokenKind } from '../../shared/model/code'
import { FLAG_WORDS } from '../ir/opcodes'
import { Role, type Item, type Outline } from './outline'

/** A hash of what the node `!number` says of the source, or 0 where it says nothing. */
export type Locate = (number: number) => number

/** Small enough for a `Map` to hold without boxing. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1) + 1
  return (product ^ (product >>> 15)) & 0x3fffffff
}

export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return mix(hash, 0)
}

const BLOCK = 1
const LOCAL = 2

const FLAGS = new Set([...FLAG_WORDS.keys()].map((word) => hashText(word)))

const known = new WeakMap<Outline, Fingerprints>()

/** By item: hashes that take in more and more of its surroundings. They guide the matcher, and never decide equality. */
export class Fingerprints {
  readonly opcodes: Int32Array
  /** Its opcode and, for a direct call, its callee. */
  readonly kinds: Int32Array
  /** 0 for a local that has only a number. */
  readonly names: Int32Array
  /** Its opcode with its debug location or variable, or 0. */
  readonly places: Int32Array
  /** A bit for each of its tokens, to tell how alike two are. */
  readonly words: Int32Array
  /** Its opcode, types and constants. Flags and attributes come and go, so they are left out. */
  readonly shapes: Int32Array
  /** With the shapes of its operands. A block's are its first instruction and its last. */
  readonly nearby: Int32Array
  /** With their operands too, and with its users. */
  readonly contexts: Int32Array

  /** A version is matched with the one before it and with the one after, so they are kept. */
  static of(outline: Outline, locate?: Locate): Fingerprints {
    const prints = (!locate && known.get(outline)) || new Fingerprints(outline, locate)
    if (!locate) known.set(outline, prints)
    return prints
  }

  private constructor(
    private readonly outline: Outline,
    locate?: Locate,
  ) {
    const column = (): Int32Array => new Int32Array(outline.count)
    this.opcodes = column()
    this.kinds = column()
    this.names = column()
    this.places = column()
    this.words = column()
    this.shapes = column()
    for (let item = 1; item < outline.count; item++) this.read(item, locate)
    this.nearby = this.withOperands(this.shapes)
    this.contexts = this.withOperands(this.nearby)

    const users = column()
    for (let item = outline.firstBlock; item < outline.count; item++) {
      if (outline.roles[item] !== Role.Instruction) continue
      for (let at = outline.firstOperands[item]; at < outline.firstOperands[item + 1]; at++) {
        users[outline.operands[at]] += this.nearby[item]
      }
    }
    for (let item = 1; item < outline.count; item++) this.contexts[item] = mix(this.contexts[item], users[item])
  }

  private read(item: Item, locate: Locate | undefined): void {
    const { outline } = this
    const { lines } = outline
    const hashOf = (token: number): number => hashText(lines.code.text, lines.tokenStart(token), lines.tokenEnd(token))
    const name = outline.nameToken(item)
    if (name >= 0 && lines.numberIn(name) < 0) this.names[item] = hashOf(name)
    if (outline.roles[item] <= Role.Block) {
      const kind = outline.roles[item] === Role.Block ? BLOCK : mix(BLOCK, item)
      this.opcodes[item] = this.kinds[item] = this.shapes[item] = kind
      return
    }
    let [opcode, callee, shape, words, place] = [0, 0, 0, 0, 0]
    const end = lines.firstToken(outline.endLines[item])
    for (let token = lines.firstToken(outline.firstLines[item]); token < end; token += TOKEN_SIZE) {
      if (token === name || lines.kind(token) === TokenKind.Comment || lines.isAttachment(token)) continue
      if (lines.local(token) !== 0) shape = mix(shape, LOCAL)
      else if (!lines.isReference(token)) {
        const hash = hashOf(token)
        if (opcode === 0 && lines.kind(token) === TokenKind.Opcode) opcode = hash
        if (callee === 0 && lines.isCallee(token)) callee = hash
        if (lines.kind(token) !== TokenKind.Attribute && !FLAGS.has(hash)) shape = mix(shape, hash)
        words |= 1 << hash
      } else if (locate && lines.kind(token) === TokenKind.Metadata) place += locate(lines.numberIn(token))
    }
    this.opcodes[item] = opcode
    this.kinds[item] = mix(opcode, callee)
    this.shapes[item] = shape
    this.words[item] = words
    this.places[item] = place && mix(opcode, place)
  }

  private withOperands(hashes: Int32Array): Int32Array {
    const { outline } = this
    const wider = hashes.slice()
    for (let item = outline.firstBlock, isFirst = false; item < outline.count; item++) {
      for (let at = outline.firstOperands[item]; at < outline.firstOperands[item + 1]; at++) {
        wider[item] = mix(wider[item], hashes[outline.operands[at]])
      }
      const block = outline.blocks[item]
      isFirst ||= block === item
      if (outline.roles[item] !== Role.Instruction || !(isFirst || outline.isTerminator(item))) continue
      wider[block] = mix(wider[block], hashes[item])
      isFirst = false
    }
    return wider
  }
}

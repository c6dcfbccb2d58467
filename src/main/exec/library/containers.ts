/** The compiled part of libstdc++'s `map`, `set`, `list` and unordered containers. */
import type { Type } from '../../ir/types'
import type { Known, Pointer } from '../datum'
import { toNumber } from '../floats'
import type { Machine } from '../machine'
import { load, store } from '../memory/access'
import { NULL } from '../memory/memory'
import { limitReached, unsupported, wellDefined } from '../outcome'
import { readText, type Builtin, type Builtins, type Call } from './call'

/** The position of each link in its node, in words. In a tree's header, they lead to the root, the first and the last. */
const enum Field {
  Next = 0,
  Parent = 1,
  Left = 2,
  Right = 3,
}
type Side = Field.Left | Field.Right

/** A list has it where a tree has the parent. */
const PREVIOUS = Field.Parent
const BLACK = 1n
/** A program can make the links circular. */
const MOST_LINKS = 2 ** 22

const opposite = (side: Side): Side => (side === Field.Left ? Field.Right : Field.Left)
const same = (a: Pointer, b: Pointer): boolean => a.address === b.address

class Nodes {
  private followed = 0

  constructor(protected readonly m: Machine) {}

  get(node: Pointer, field: Field): Pointer {
    if (++this.followed > MOST_LINKS) limitReached('the links of a C++ container go on without end')
    return wellDefined(load(this.m, this.m.module.types.ptr, this.at(node, field)), 'a link') as Pointer
  }

  set(node: Pointer, field: Field, to: Pointer): void {
    store(this.m, this.m.module.types.ptr, this.at(node, field), to)
  }

  private at(node: Pointer, field: Field): Pointer {
    return node.plus((field * this.m.width(this.m.module.types.ptr)) / 8)
  }
}

/** The inline code never looks at a colour, so this is a treap by a hash of the address, in which only the header is red. */
class Tree extends Nodes {
  neighbour(start: Pointer, side: Side): Pointer {
    if (this.isHeader(start)) return this.get(start, opposite(side))
    let node = this.get(start, side)
    if (!same(node, NULL)) {
      for (let next; !same((next = this.get(node, opposite(side))), NULL);) node = next
      return node
    }
    for (node = start; this.sideOf(node) === side;) node = this.get(node, Field.Parent)
    return this.get(node, Field.Parent)
  }

  insert(side: Side, node: Pointer, parent: Pointer, header: Pointer): void {
    store(this.m, this.m.module.types.i32, node, BLACK)
    for (const end of [Field.Left, Field.Right] as const) {
      this.set(node, end, NULL)
      if (same(parent, header) || (end === side && same(parent, this.get(header, end)))) this.set(header, end, node)
    }
    this.link(parent, same(parent, header) ? Field.Parent : side, node)
    while (this.sideOf(node) !== Field.Parent && rank(node) > rank(this.get(node, Field.Parent))) this.lift(node)
  }

  erase(node: Pointer, header: Pointer): Pointer {
    for (const end of [Field.Left, Field.Right] as const)
      if (same(node, this.get(header, end))) this.set(header, end, this.neighbour(node, opposite(end)))
    for (;;) {
      const [left, right] = [this.get(node, Field.Left), this.get(node, Field.Right)]
      if (same(left, NULL) || same(right, NULL)) {
        this.link(this.get(node, Field.Parent), this.sideOf(node), same(left, NULL) ? right : left)
        return node
      }
      this.lift(rank(left) > rank(right) ? left : right)
    }
  }

  /** Rotates a node into the place of its parent. */
  private lift(node: Pointer): void {
    const parent = this.get(node, Field.Parent)
    const side = this.sideOf(node) as Side
    this.link(this.get(parent, Field.Parent), this.sideOf(parent), node)
    this.link(parent, side, this.get(node, opposite(side)))
    this.link(node, opposite(side), parent)
  }

  private link(parent: Pointer, field: Field, child: Pointer): void {
    this.set(parent, field, child)
    if (!same(child, NULL)) this.set(child, Field.Parent, parent)
  }

  /** The link of its parent that leads to it. */
  private sideOf(node: Pointer): Field {
    const parent = this.get(node, Field.Parent)
    return this.isHeader(parent) ? Field.Parent : same(this.get(parent, Field.Left), node) ? Field.Left : Field.Right
  }

  private isHeader(node: Pointer): boolean {
    return load(this.m, this.m.module.types.i32, node) !== BLACK
  }
}

function rank({ address }: Pointer): number {
  const mixed = Math.imul(Number(address), 0x9e3779b1)
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)
}

class List extends Nodes {
  join(first: Pointer, second: Pointer): void {
    this.set(first, Field.Next, second)
    this.set(second, PREVIOUS, first)
  }

  /** Moves the nodes from `first` up to `end` before `place`. */
  transfer(place: Pointer, first: Pointer, end: Pointer): void {
    if (same(place, end)) return
    const [before, last] = [this.get(first, PREVIOUS), this.get(end, PREVIOUS)]
    this.join(before, end)
    this.join(this.get(place, PREVIOUS), first)
    this.join(last, place)
  }

  swap(heads: Pointer[]): void {
    const ends = heads.map((head) => [this.get(head, Field.Next), this.get(head, PREVIOUS)])
    heads.forEach((head, at) => {
      const [first, last] = same(ends[1 - at][0], heads[1 - at]) ? [head, head] : ends[1 - at]
      this.join(head, first)
      this.join(last, head)
    })
  }

  reverse(head: Pointer): void {
    let node = head
    do {
      const next = this.get(node, Field.Next)
      this.set(node, Field.Next, this.get(node, PREVIOUS))
      this.set(node, PREVIOUS, next)
      node = next
    } while (!same(node, head))
  }
}

/** The library's own sizes are other primes, so an unordered container lists its elements in another order. */
function nextPrime(least: number): number {
  if (least > 2 ** 32) limitReached('a hash table does not fit in the memory limit')
  for (let number = Math.max(Math.ceil(least), 2); ; number++) {
    let divisor = 2
    while (divisor * divisor <= number && number % divisor !== 0) divisor++
    if (divisor * divisor > number) return number
  }
}

/** The policy is the first argument, and starts with its largest load factor. */
function needRehash(call: Call): Known[] {
  const { m } = call
  if (call.link.returnType.subtypes.length !== 2) unsupported(`@${call.link.name} on this target`)
  const float = m.module.types.keyword('float') as Type
  const factor = toNumber(float, wellDefined(load(m, float, call.pointer(0)), 'the load factor') as bigint)
  const [buckets, needed] = [call.size(1), (call.size(2) + call.size(3)) / factor]
  return needed <= buckets
    ? [0n, 0n]
    : [m.fromBits(call.link.returnType.subtypes[0], 1n), BigInt(nextPrime(Math.max(needed, 2 * buckets, 13)))]
}

function hashBytes(call: Call): bigint {
  let hash = call.integer(2)
  for (const byte of readText(call.m, call.pointer(0), call.size(1), -1))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte.charCodeAt(0))) * 0x100000001b3n)
  return hash
}

const LIST = '_ZNSt8__detail15_List_node_base'
const POLICY = '_ZNKSt8__detail20_Prime_rehash_policy'

export const CONTAINERS: Builtins = {
  ...Object.fromEntries(
    ['P', 'PK'].flatMap((pointer): [string, Builtin][] => [
      [
        `_ZSt18_Rb_tree_increment${pointer}St18_Rb_tree_node_base`,
        (call) => new Tree(call.m).neighbour(call.pointer(0), Field.Right),
      ],
      [
        `_ZSt18_Rb_tree_decrement${pointer}St18_Rb_tree_node_base`,
        (call) => new Tree(call.m).neighbour(call.pointer(0), Field.Left),
      ],
    ]),
  ),
  _ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_: (call) =>
    new Tree(call.m).insert(
      call.integer(0) ? Field.Left : Field.Right,
      call.pointer(1),
      call.pointer(2),
      call.pointer(3),
    ),
  _ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_: (call) =>
    new Tree(call.m).erase(call.pointer(0), call.pointer(1)),
  [`${LIST}7_M_hookEPS0_`]: (call) => {
    const list = new List(call.m)
    list.join(list.get(call.pointer(1), PREVIOUS), call.pointer(0))
    list.join(call.pointer(0), call.pointer(1))
  },
  [`${LIST}9_M_unhookEv`]: (call) => {
    const list = new List(call.m)
    list.join(list.get(call.pointer(0), PREVIOUS), list.get(call.pointer(0), Field.Next))
  },
  [`${LIST}11_M_transferEPS0_S1_`]: (call) =>
    new List(call.m).transfer(call.pointer(0), call.pointer(1), call.pointer(2)),
  [`${LIST}4swapERS0_S1_`]: (call) => new List(call.m).swap([call.pointer(0), call.pointer(1)]),
  [`${LIST}10_M_reverseEv`]: (call) => new List(call.m).reverse(call.pointer(0)),
  [`${POLICY}11_M_next_bktEm`]: (call) => nextPrime(call.size(1)),
  [`${POLICY}14_M_need_rehashEmmm`]: needRehash,
  _ZSt11_Hash_bytesPKvmm: hashBytes,
  ...Object.fromEntries(
    ['C1Ev', 'C2Ev', 'C1ERKS_', 'C2ERKS_', 'D1Ev', 'D2Ev'].map((ending) => [`_ZNSaIcE${ending}`, () => {}]),
  ),
}

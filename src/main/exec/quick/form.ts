/**
 * What the quick loop does at a site. It knows the ordinary case alone: operands that are numbers, no flag broken, no
 * check failed. At anything else it stops, with nothing changed, and `step` gives the instruction its full meaning.
 *
 * `a` and `b` are the slots of the first two operands. A narrow integer has up to 32 bits, and `c` is 32 less its width.
 * A wide one has 54 bits or more, so no number that a double holds exactly overflows it.
 */
// prettier-ignore
export const enum Form {
  Slow,
  Copy, CopyPointer,
  Add, AddWide,
  /** `c` has a bit for each `Order` that makes it true. */
  Compare, CompareUnsigned,
  /** `c` is the slot of the third operand. */
  Select, MultiplyAdd,
  /** Adds `b` times `c` bytes; the second adds all its `strides`. */
  Offset, Offsets,
  /** The address is `a`, a stored value `b`. `c` is the size, plus the alignment less one shifted left by four. */
  LoadInteger, LoadFloat, LoadPointer, StoreInteger, StoreFloat, StorePointer,
  Jump, Branch, Switch,
  /** The callee is `a`. */
  Call, Return,
  /** Its `strides` are its size and its alignment, and `c` is 1 if it starts dormant. */
  Alloca,
  StartLifetime, EndLifetime,
  Assume,
  /** Of an `i64`, to the left by `b`. */
  Rotate,
  /** The scope is `c`. */
  DeclareScope,
  /** These are in `calculate`. */
  Narrow, Wide, Float, Convert, Intrinsic,
}

export const enum Order {
  Less = 1,
  Equal = 2,
  Greater = 4,
}

/** The kinds of four bytes at once, in little-endian order. */
export const enum Kinds {
  Undefined = ~0x03030303,
  PointerLow = 0x02020201,
  PointerHigh = 0x02020202,
}

/** The one table of operations, for the parser, the printer, the verifier and the passes. */

/**
 * Operands are in the order of the text, with these to note:
 * - `br`: [target] or [condition, then, else]; `switch`: [condition, default, value, target, …]; `phi`: [value, block, …]
 * - `call`, `invoke`, `callbr`: [arguments…, bundle operands…, target blocks…, callee]
 * - `alloca`: [] or [count]; `cleanupret`: [pad] or [pad, unwind]; `catchswitch`: [parent, handlers…, unwind?]
 * - debug records: [value, variable, expression], then for `#dbg_assign` [id, address, address expression], and
 *   [label] for `#dbg_label`. The `DILocation` is the row's location. One that is written as a call to `llvm.dbg.*`
 *   has `Flag.Intrinsic`, a signature, and the callee as its last operand.
 */
// prettier-ignore
export const enum Op {
  /** Not a local, or an erased one. */
  None,
  Argument, Block,
  /** A local that is used and never defined. */
  Missing,
  /** `metadata i32 %x` and `!DIArgList(…)`. They sit in no block, have one user, and their uses are debug uses. */
  ValueAsMetadata, ArgList,
  /** A line that could not be read, kept as text. */
  Unreadable,
  DbgValue, DbgDeclare, DbgDeclareValue, DbgAssign, DbgLabel,
  Ret, Br, Switch, IndirectBr, Invoke, CallBr, Resume, CatchSwitch, CatchRet, CleanupRet, Unreachable,
  Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
  FAdd, FSub, FMul, FDiv, FRem, FNeg,
  Trunc, ZExt, SExt, FPTrunc, FPExt, FPToUI, FPToSI, UIToFP, SIToFP, PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast,
  ICmp, FCmp, Phi, Select, Freeze, Call, VAArg,
  Alloca, Load, Store, Fence, CmpXchg, AtomicRMW, GetElementPtr,
  ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue,
  LandingPad, CatchPad, CleanupPad,
}

export const enum Flag {
  Nuw = 1 << 0,
  Nsw = 1 << 1,
  Exact = 1 << 2,
  Disjoint = 1 << 3,
  NonNegative = 1 << 4,
  SameSign = 1 << 5,
  InBounds = 1 << 6,
  Nusw = 1 << 7,
  Reassoc = 1 << 8,
  NoNaNs = 1 << 9,
  NoInfs = 1 << 10,
  NoSignedZeros = 1 << 11,
  Reciprocal = 1 << 12,
  Contract = 1 << 13,
  Approximate = 1 << 14,
  Atomic = 1 << 15,
  Weak = 1 << 16,
  Volatile = 1 << 17,
  InAlloca = 1 << 18,
  SwiftError = 1 << 19,
  Tail = 1 << 20,
  MustTail = 1 << 21,
  NoTail = 1 << 22,
  /** On a `landingpad`. */
  Cleanup = 1 << 23,
  /** The last operand of a `catchswitch` is where it unwinds to. */
  Unwinds = 1 << 24,
  /** A debug record that is written as a call, as up to LLVM 18. */
  Intrinsic = 1 << 25,

  Wrap = Nuw | Nsw,
  Fast = Reassoc | NoNaNs | NoInfs | NoSignedZeros | Reciprocal | Contract | Approximate,
  TailKind = Tail | MustTail | NoTail,
}

/** A set of `Flag`s. */
export type Flags = number

/** In the order that LLVM prints them. */
export const FLAG_WORDS: ReadonlyMap<string, Flags> = new Map([
  ['tail', Flag.Tail],
  ['musttail', Flag.MustTail],
  ['notail', Flag.NoTail],
  ['atomic', Flag.Atomic],
  ['weak', Flag.Weak],
  ['volatile', Flag.Volatile],
  ['inalloca', Flag.InAlloca],
  ['swifterror', Flag.SwiftError],
  ['fast', Flag.Fast],
  ['reassoc', Flag.Reassoc],
  ['nnan', Flag.NoNaNs],
  ['ninf', Flag.NoInfs],
  ['nsz', Flag.NoSignedZeros],
  ['arcp', Flag.Reciprocal],
  ['contract', Flag.Contract],
  ['afn', Flag.Approximate],
  ['inbounds', Flag.InBounds],
  ['nusw', Flag.Nusw],
  ['nuw', Flag.Nuw],
  ['nsw', Flag.Nsw],
  ['exact', Flag.Exact],
  ['disjoint', Flag.Disjoint],
  ['nneg', Flag.NonNegative],
  ['samesign', Flag.SameSign],
])

export const enum Trait {
  Terminator = 1 << 0,
  Binary = 1 << 1,
  Cast = 1 << 2,
  Commutative = 1 << 3,
  /** Its operands are floating-point. */
  Float = 1 << 4,
  /** `call`, `invoke` or `callbr`. */
  Call = 1 << 5,
  /** It must come first in its block, after any phis. */
  Pad = 1 << 6,
  DebugRecord = 1 << 7,
  /** Its result depends on its operands alone, and it can be deleted when unused. It may still trap, as `udiv` does. */
  Pure = 1 << 8,
}

export interface OpcodeInfo {
  name: string
  traits: number
  /** The flags that may follow its name. */
  flags: Flags
  /** The number of operands, or −1 where it varies. */
  arity: number
}

const TERMINATOR = Trait.Terminator
const BINARY = Trait.Binary | Trait.Pure
const COMMUTATIVE = BINARY | Trait.Commutative
const CAST = Trait.Cast | Trait.Pure

const op = (name: string, arity: number, traits = 0, flags: Flags = 0): OpcodeInfo => ({ name, traits, flags, arity })

const TABLE: Record<Op, OpcodeInfo> = {
  [Op.None]: op('', 0),
  [Op.Argument]: op('<argument>', 0),
  [Op.Block]: op('<block>', 0),
  [Op.Missing]: op('<missing>', 0),
  [Op.ValueAsMetadata]: op('<metadata>', 1),
  [Op.ArgList]: op('<argument list>', -1),
  [Op.Unreadable]: op('<unreadable>', 0),
  [Op.DbgValue]: op('#dbg_value', 3, Trait.DebugRecord),
  [Op.DbgDeclare]: op('#dbg_declare', 3, Trait.DebugRecord),
  [Op.DbgDeclareValue]: op('#dbg_declare_value', 3, Trait.DebugRecord),
  [Op.DbgAssign]: op('#dbg_assign', 6, Trait.DebugRecord),
  [Op.DbgLabel]: op('#dbg_label', 1, Trait.DebugRecord),
  [Op.Ret]: op('ret', -1, TERMINATOR),
  [Op.Br]: op('br', -1, TERMINATOR),
  [Op.Switch]: op('switch', -1, TERMINATOR),
  [Op.IndirectBr]: op('indirectbr', -1, TERMINATOR),
  [Op.Invoke]: op('invoke', -1, TERMINATOR | Trait.Call),
  [Op.CallBr]: op('callbr', -1, TERMINATOR | Trait.Call),
  [Op.Resume]: op('resume', 1, TERMINATOR),
  [Op.CatchSwitch]: op('catchswitch', -1, TERMINATOR | Trait.Pad),
  [Op.CatchRet]: op('catchret', 2, TERMINATOR),
  [Op.CleanupRet]: op('cleanupret', -1, TERMINATOR),
  [Op.Unreachable]: op('unreachable', 0, TERMINATOR),
  [Op.Add]: op('add', 2, COMMUTATIVE, Flag.Wrap),
  [Op.Sub]: op('sub', 2, BINARY, Flag.Wrap),
  [Op.Mul]: op('mul', 2, COMMUTATIVE, Flag.Wrap),
  [Op.UDiv]: op('udiv', 2, BINARY, Flag.Exact),
  [Op.SDiv]: op('sdiv', 2, BINARY, Flag.Exact),
  [Op.URem]: op('urem', 2, BINARY),
  [Op.SRem]: op('srem', 2, BINARY),
  [Op.Shl]: op('shl', 2, BINARY, Flag.Wrap),
  [Op.LShr]: op('lshr', 2, BINARY, Flag.Exact),
  [Op.AShr]: op('ashr', 2, BINARY, Flag.Exact),
  [Op.And]: op('and', 2, COMMUTATIVE),
  [Op.Or]: op('or', 2, COMMUTATIVE, Flag.Disjoint),
  [Op.Xor]: op('xor', 2, COMMUTATIVE),
  [Op.FAdd]: op('fadd', 2, COMMUTATIVE | Trait.Float, Flag.Fast),
  [Op.FSub]: op('fsub', 2, BINARY | Trait.Float, Flag.Fast),
  [Op.FMul]: op('fmul', 2, COMMUTATIVE | Trait.Float, Flag.Fast),
  [Op.FDiv]: op('fdiv', 2, BINARY | Trait.Float, Flag.Fast),
  [Op.FRem]: op('frem', 2, BINARY | Trait.Float, Flag.Fast),
  [Op.FNeg]: op('fneg', 1, Trait.Pure | Trait.Float, Flag.Fast),
  [Op.Trunc]: op('trunc', 1, CAST, Flag.Wrap),
  [Op.ZExt]: op('zext', 1, CAST, Flag.NonNegative),
  [Op.SExt]: op('sext', 1, CAST),
  [Op.FPTrunc]: op('fptrunc', 1, CAST | Trait.Float, Flag.Fast),
  [Op.FPExt]: op('fpext', 1, CAST | Trait.Float, Flag.Fast),
  [Op.FPToUI]: op('fptoui', 1, CAST | Trait.Float),
  [Op.FPToSI]: op('fptosi', 1, CAST | Trait.Float),
  [Op.UIToFP]: op('uitofp', 1, CAST, Flag.NonNegative),
  [Op.SIToFP]: op('sitofp', 1, CAST),
  [Op.PtrToInt]: op('ptrtoint', 1, CAST),
  [Op.PtrToAddr]: op('ptrtoaddr', 1, CAST),
  [Op.IntToPtr]: op('inttoptr', 1, CAST),
  [Op.BitCast]: op('bitcast', 1, CAST),
  [Op.AddrSpaceCast]: op('addrspacecast', 1, CAST),
  [Op.ICmp]: op('icmp', 2, Trait.Pure, Flag.SameSign),
  [Op.FCmp]: op('fcmp', 2, Trait.Pure | Trait.Float, Flag.Fast),
  [Op.Phi]: op('phi', -1, 0, Flag.Fast),
  [Op.Select]: op('select', 3, Trait.Pure, Flag.Fast),
  [Op.Freeze]: op('freeze', 1),
  [Op.Call]: op('call', -1, Trait.Call, Flag.Fast),
  [Op.VAArg]: op('va_arg', 1),
  [Op.Alloca]: op('alloca', -1, 0, Flag.InAlloca | Flag.SwiftError),
  [Op.Load]: op('load', 1, 0, Flag.Atomic | Flag.Volatile),
  [Op.Store]: op('store', 2, 0, Flag.Atomic | Flag.Volatile),
  [Op.Fence]: op('fence', 0),
  [Op.CmpXchg]: op('cmpxchg', 3, 0, Flag.Weak | Flag.Volatile),
  [Op.AtomicRMW]: op('atomicrmw', 2, 0, Flag.Volatile),
  [Op.GetElementPtr]: op('getelementptr', -1, Trait.Pure, Flag.InBounds | Flag.Nusw | Flag.Nuw),
  [Op.ExtractElement]: op('extractelement', 2, Trait.Pure),
  [Op.InsertElement]: op('insertelement', 3, Trait.Pure),
  [Op.ShuffleVector]: op('shufflevector', 3, Trait.Pure),
  [Op.ExtractValue]: op('extractvalue', 1, Trait.Pure),
  [Op.InsertValue]: op('insertvalue', 2, Trait.Pure),
  [Op.LandingPad]: op('landingpad', -1, Trait.Pad),
  [Op.CatchPad]: op('catchpad', -1, Trait.Pad),
  [Op.CleanupPad]: op('cleanuppad', -1, Trait.Pad),
}

/** Indexed by `Op`. */
export const OPCODES: readonly OpcodeInfo[] = Object.values(TABLE)

export const hasTrait = (opcode: Op, trait: Trait): boolean => (OPCODES[opcode].traits & trait) !== 0

/** Whether it names a type besides its result's: what an `alloca` holds, or a GEP's source type. */
export const hasElementType = (opcode: Op): boolean => opcode === Op.Alloca || opcode === Op.GetElementPtr

export const INTEGER_PREDICATES = ['eq', 'ne', 'ugt', 'uge', 'ult', 'ule', 'sgt', 'sge', 'slt', 'sle'] as const
// prettier-ignore
export const FLOAT_PREDICATES = [
  'false', 'oeq', 'ogt', 'oge', 'olt', 'ole', 'one', 'ord', 'uno', 'ueq', 'ugt', 'uge', 'ult', 'ule', 'une', 'true',
] as const
// prettier-ignore
export const ATOMIC_OPERATIONS = [
  'xchg', 'add', 'sub', 'and', 'nand', 'or', 'xor', 'max', 'min', 'umax', 'umin', 'fadd', 'fsub', 'fmax', 'fmin',
  'fmaximum', 'fminimum', 'uinc_wrap', 'udec_wrap', 'usub_cond', 'usub_sat',
] as const

/** The word after `icmp`, `fcmp` or `atomicrmw`; empty for any other operation. */
export const PREDICATES = ['', ...INTEGER_PREDICATES, ...FLOAT_PREDICATES, ...ATOMIC_OPERATIONS] as const
export type Predicate = (typeof PREDICATES)[number]

/** The comparison that says the same of swapped operands. */
export const swappedPredicate = (predicate: Predicate): Predicate =>
  predicate.replace(/[gl](?=[te]$)/, (letter) => (letter === 'g' ? 'l' : 'g')) as Predicate

export const ORDERINGS = ['unordered', 'monotonic', 'acquire', 'release', 'acq_rel', 'seq_cst'] as const
export type Ordering = (typeof ORDERINGS)[number]

/** Longer symbols stay as they are: what they stand for can be exponentially longer still. */
const LONGEST_MANGLED = 4096

/** Whether a name, without `@`, looks like a symbol of C++ or Rust. */
export const isMangled = (name: string): boolean => /^(_?_[ZR]|\?)/.test(name) && name.length <= LONGEST_MANGLED

/** Checks on the values of options. An option that was not given stays undefined. */

/** Elsewhere `-` means a standard stream, which a database cannot be. */
export function checkSaveName(save: string | undefined): void {
  if (save === '-') throw new Error('a recording cannot go to standard output; give --save the name of a file')
}

export function positive(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (Number(text) > 0 && Number(text) <= 1e6) return Number(text)
  throw new Error(`${option} takes a number above 0 and up to a million, not '${text}'`)
}

export function wholeNumber(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (text.trim() !== '' && Number.isSafeInteger(Number(text)) && Number(text) >= 0) return Number(text)
  throw new Error(`${option} takes a whole number, not '${text}'`)
}

/** A whole number from 1. */
export function count(option: string, text: string | undefined): number | undefined {
  wholeNumber(option, text)
  return positive(option, text)
}

export function checkArgs({ args, function: name }: { args?: string; function?: string }): void {
  if (args !== undefined && name === undefined) throw new Error('--args needs --function')
}

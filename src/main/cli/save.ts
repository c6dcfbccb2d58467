/** Elsewhere `-` means a standard stream, which a database cannot be. */
export function checkSaveName(save: string | undefined): void {
  if (save === '-') throw new Error('a recording cannot go to standard output; give --save the name of a file')
}

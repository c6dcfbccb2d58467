/** Made on first use, since it takes longer than some commands do. */
let numbers: Intl.NumberFormat | undefined

export const grouped = (count: number): string => (numbers ??= new Intl.NumberFormat('en')).format(count)

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`

export const signed = (change: number): string => `${change < 0 ? '−' : '+'}${grouped(Math.abs(change))}`

/** `Intl` would take longer to load than some commands do to run. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',')

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`

export const signed = (change: number): string => `${change < 0 ? '−' : '+'}${grouped(Math.abs(change))}`

export function byteSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte')
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}

export const fileNameOf = (path: string): string => path.replace(/.*[\\/]/s, '')

import { limitReached } from './outcome'

const LARGEST_OUTPUT = 64 * 2 ** 20

/** What a program wrote to one stream. A step back lowers `length`. */
export class Output {
  length = 0
  private buffer = Buffer.alloc(256)

  /** `text` has a character for each byte. */
  write(text: string): void {
    Output.requireRoom(this.length + text.length)
    if (this.length + text.length > this.buffer.length)
      this.buffer = Buffer.concat([this.buffer], 2 * (this.length + text.length))
    this.length += this.buffer.write(text, this.length, 'latin1')
  }

  bytes(from = 0): Buffer {
    return this.buffer.subarray(from, this.length)
  }

  static requireRoom(length: number): void {
    if (length > LARGEST_OUTPUT) limitReached('the output is longer than the limit of 64 MiB')
  }
}

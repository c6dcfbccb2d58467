/** Standard output and standard error are kept in the machine. Standard input is empty, and no file exists. */
import { store } from '../memory/access'
import { NULL } from '../memory/memory'
import { undefinedBehaviour, unsupported, wellDefined } from '../outcome'
import type { Output } from '../output'
import { listReader } from '../varargs'
import { readText, type Builtin, type Builtins, type Call } from './call'
import { format } from './format'
import { errno } from './process'
import { writeText } from './strings'

const ENOENT = 2n

/** The variables that name a stream, with its descriptor. */
export const STREAMS: ReadonlyMap<string, number> = new Map(
  ['stdin', 'stdout', 'stderr'].flatMap((name, descriptor) => [
    [name, descriptor],
    [`__${name}p`, descriptor],
  ]),
)

function outputOf({ m, link }: Call, descriptor: number | undefined): Output {
  return descriptor === 1 ? m.stdout : descriptor === 2 ? m.stderr : unsupported(`@${link.name} to a file`)
}

function streamAt(call: Call, position: number): Output {
  const { global } = call.m.memory.objectOf(call.pointer(position))
  return outputOf(call, global ? STREAMS.get(call.m.module.nameOf(global)) : undefined)
}

/** The format is at `position`, and its arguments or a `va_list` follow. */
export function formatted(call: Call, position: number): string {
  const { m } = call
  if (call.link.name.startsWith('v')) {
    const read = listReader(m, call.pointer(position + 1))
    return format(m, call.text(position), (type) => ({
      value: wellDefined(read(type), 'an argument of the format'),
      type,
    }))
  }
  let next = position
  return format(m, call.text(position), () => {
    if (++next >= call.args.length) undefinedBehaviour('the format needs more arguments than there are')
    return { value: call.known(next), type: call.type(next) }
  })
}

function emit(output: Output, text: string): number {
  output.write(text)
  return text.length
}

function emitCharacter(call: Call, output: Output): number {
  const byte = Number(call.integer(0) & 0xffn)
  output.write(String.fromCharCode(byte))
  return byte
}

function fail({ m }: Call, result: -1 | typeof NULL): -1 | typeof NULL {
  store(m, m.module.types.i32, errno(m), ENOENT)
  return result
}

const PRINTING: Builtins = {
  printf: (call) => emit(call.m.stdout, formatted(call, 0)),
  fprintf: (call) => emit(streamAt(call, 0), formatted(call, 1)),
  dprintf: (call) => emit(outputOf(call, call.size(0)), formatted(call, 1)),
  sprintf: (call) => writeText(call.m, call.pointer(0), formatted(call, 1)).address - call.pointer(0).address,
  snprintf: (call) => {
    const text = formatted(call, 2)
    if (call.size(1) > 0) writeText(call.m, call.pointer(0), text.slice(0, call.size(1) - 1))
    return text.length
  },
}

const all = (names: string, run: Builtin): Builtins => Object.fromEntries(names.split(' ').map((name) => [name, run]))

export const STDIO: Builtins = {
  ...PRINTING,
  ...Object.fromEntries(Object.entries(PRINTING).map(([name, run]) => [`v${name}`, run])),
  puts: (call) => emit(call.m.stdout, `${call.text(0)}\n`),
  fputs: (call) => emit(streamAt(call, 1), call.text(0)),
  putchar: (call) => emitCharacter(call, call.m.stdout),
  ...all('putc fputc', (call) => emitCharacter(call, streamAt(call, 1))),
  fwrite: (call) => {
    emit(streamAt(call, 3), readText(call.m, call.pointer(0), call.size(1) * call.size(2), -1))
    return call.size(1) === 0 ? 0 : call.size(2)
  },
  write: (call) => emit(outputOf(call, call.size(0)), readText(call.m, call.pointer(1), call.size(2), -1)),
  ...all('fflush setbuf setvbuf', () => 0),
  ...all('getchar getc fgetc', () => -1),
  fgets: () => NULL,
  ...all('fopen fopen64', (call) => fail(call, NULL)),
  ...all('open open64', (call) => fail(call, -1)),
}

/** The arguments of the function that a run starts from, as a person writes them. */
import { counted } from '../../shared/display/format'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { sameIgnoringPointees, type Type } from '../ir/types'
import type { Value } from '../ir/value'
import { Token } from '../text/lexer'
import { parseConstant, parseTypedConstant } from '../text/parser/constant'
import { Reader } from '../text/parser/reader'
import { parseType } from '../text/parser/type'
import { typeText } from '../text/printer/type'
import type { Datum } from './datum'
import { writeText } from './library/strings'
import type { Machine } from './machine'
import { store } from './memory/access'
import { NULL, pointerTo } from './memory/memory'

/** A constant or, for a pointer, what a fresh buffer holds. */
export interface Argument {
  constant: Value
  isBuffer: boolean
}

/**
 * Reads a list such as `i32 1, ptr null, ptr [2 x i8] [i8 1, i8 2], ptr c"hi\00"`: a typed constant or a string after
 * a pointer type stands for a buffer. Throws an error fit to show.
 */
export function parseArguments(module: Module, entry: Global, text: string): Argument[] {
  const { params } = entry.valueType
  const wanted = `@${module.nameOf(entry)} takes ${counted(params.length, 'argument')}`
  const signature =
    params.length > 0 ? `${wanted} (${params.map((type) => typeText(module, type)).join(', ')})` : wanted
  const r = new Reader(Buffer.from(text), module)
  for (r.seek(0); !r.at(Token.End); r.next()) {
    if (r.at(Token.Global) && !module.isDeclared(r.value)) r.fail(`there is no global ${r.text()}`)
  }
  r.seek(0)
  const args: Argument[] = []
  while (!r.at(Token.End)) {
    if (args.length > 0) r.expect(Token.Comma)
    const type = parseType(r)
    if (args.length >= params.length || !sameIgnoringPointees(type, params[args.length])) r.fail(signature)
    args.push(parseArgument(r, type))
  }
  if (r.diagnostics.length > 0) r.fail(r.diagnostics[0].message)
  if (args.length < params.length && !(args.length === 0 && takesCommandLine(module, entry))) r.fail(signature)
  return args
}

/** Whether it is a `main` that can do without arguments, and then gets a command line. */
export function takesCommandLine(module: Module, entry: Global): boolean {
  const [count, ...lists] = entry.valueType.params
  return module.nameOf(entry) === 'main' && count?.kind === 'integer' && lists.every(({ kind }) => kind === 'pointer')
}

/** `words` follow the program's name on the command line of a `main` that is given no arguments. */
export function makeArguments(m: Machine, entry: Global, args: readonly Argument[], words: string[] = []): Datum[] {
  const { params } = entry.valueType
  if (args.length < params.length) return commandLine(m, params, ['main', ...words])
  return args.map(({ constant, isBuffer }, at) => {
    if (!isBuffer) return m.globals.datumOf(constant)
    const type = m.module.typeOf(constant)
    const buffer = m.memory.allocate('free', m.layoutOf(type).size, 64, `buffer#${at + 1}`)
    buffer.type = type
    m.globals.initialize(buffer, constant)
    return pointerTo(buffer)
  })
}

function parseArgument(r: Reader, type: Type): Argument {
  if (type.kind !== 'pointer') return { constant: parseConstant(r, type), isBuffer: false }
  const { constants, types } = r.module
  if (r.eatWord('c')) {
    const bytes = r.string()
    return {
      constant: constants.make('string', types.array(types.i8, r.atoms.length(bytes)), { bytes }),
      isBuffer: true,
    }
  }
  const isBuffer = !r.at(Token.Global) && (!r.at(Token.Word) || Boolean(r.word.type) || r.atWord('ptr'))
  return { constant: isBuffer ? parseTypedConstant(r) : parseConstant(r, type), isBuffer }
}

function commandLine(m: Machine, params: readonly Type[], words: readonly string[]): Datum[] {
  const { types } = m.module
  const strings = words.map((word, at) => {
    const bytes = Buffer.from(word).toString('latin1')
    const string = pointerTo(m.memory.allocate('global', bytes.length + 1, 1, `argv[${at}]`))
    writeText(m, string, bytes)
    return string
  })
  const type = types.array(types.ptr, words.length + 1)
  const argv = pointerTo(m.memory.allocate('global', m.layoutOf(type).size, 16, 'argv'))
  store(m, type, argv, [...strings, NULL])
  return params.map((_, at) =>
    at === 0 ? BigInt(words.length) : argv.plus((at - 1) * words.length * m.layoutOf(types.ptr).size),
  )
}

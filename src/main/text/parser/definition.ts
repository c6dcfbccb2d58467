/** Functions that are read into an existing module, each from its own printed text. */
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Token } from '../lexer'
import { parseBody } from './body'
import { parseFunctionHeader, parseParameters } from './global'
import { Reader } from './reader'
import { Scope } from './scope'
import { Shapes } from './shapes'

/** Defines a function that the module lacks. Its body decodes on first use. */
export function addDefinition(bytes: Buffer, module: Module): void {
  const r = new Reader(bytes, module)
  r.seek(0)
  parseFunctionHeader(r).global.setBody(() => parseDefinition(bytes, module))
}

/** A body for one of the module's functions, which keeps the body that it has. Errors leave the module undamaged. */
export function parseDefinition(bytes: Buffer, module: Module): Body {
  const r = new Reader(bytes, module)
  for (r.seek(0); !r.at(Token.Global) && !r.at(Token.End);) r.next()
  const global = module.named(r.take(Token.Global, 'a function'), module.types.unknown, 0)
  const { damaged } = module
  const { parameters } = parseParameters(r)
  r.seek(bytes.indexOf('{\n', r.start) + 1)
  const scope = new Scope(r)
  const body = parseBody(r, scope, new Shapes(r, scope), global, parameters)
  module.damaged = damaged
  return body
}

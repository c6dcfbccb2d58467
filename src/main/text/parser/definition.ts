import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Token } from '../lexer'
import { parseBody } from './body'
import { parseParameters } from './global'
import { Reader } from './reader'
import { Scope } from './scope'
import { Shapes } from './shapes'

/** Another body for one of the module's functions, from its printed definition. The function keeps the body it has. */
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

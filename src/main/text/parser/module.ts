import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { Module } from '../../ir/module'
import { Tag, tagged, type Value } from '../../ir/value'
import type { Diagnostic } from '../diagnostics'
import { Token } from '../lexer'
import { MAX_ERRORS } from '../limits'
import { parseBody, type Parameter } from './body'
import { KEYWORD_ENTITIES, parseComdat, parseNamedMetadata, parseSummaryEntry, parseTypeDefinition } from './entity'
import { parseFunctionHeader, parseGlobal } from './global'
import { parseNodeDefinition } from './metadata'
import { Reader } from './reader'
import { keepEntityAsText, keepNodeAsText, startsEntity } from './recovery'
import { Scope } from './scope'
import { Shapes } from './shapes'
import { skimBody, skimLine, writesTypedPointers } from './skim'
import { reportUndefinedNames } from './undefined-names'

export interface Parsed {
  module: Module
  bytes: Buffer
  /** Decodes whatever is left, and gives all that is wrong with the text. */
  diagnostics(): Diagnostic[]
}

/**
 * Reads a module, or as much of it as can be read: bad text never throws. With `lazy`, one quick scan finds the
 * entities, and a body or a metadata node is decoded when it is first needed.
 */
export function parseModule(bytes: Buffer, { lazy = false } = {}): Parsed {
  return new ModuleParser(bytes, lazy)
}

class ModuleParser implements Parsed {
  readonly module = new Module()
  private readonly r: Reader
  private readonly scope: Scope
  private readonly shapes: Shapes
  private isComplete = false
  /** Whether anything has been read that the target and the name of the source file must come before. */
  private isPastSettings = false

  constructor(
    readonly bytes: Buffer,
    private readonly lazy: boolean,
  ) {
    const { module } = this
    const r = (this.r = new Reader(bytes, module))
    this.scope = new Scope(r)
    this.shapes = new Shapes(r, this.scope)
    module.types.typedPointers = writesTypedPointers(r)
    module.metadata.decode = (node, offset) => {
      r.seek(offset)
      r.next()
      r.next()
      this.readNode(node, offset)
    }
    for (r.seek(0); !r.at(Token.End);) this.readEntity()
    if (!lazy || !module.hasGlobalsInOrder()) this.complete()
  }

  diagnostics(): Diagnostic[] {
    this.complete()
    return this.r.diagnostics
  }

  private complete(): void {
    if (this.isComplete) return
    this.isComplete = true
    const { module, r } = this
    if (this.lazy) {
      for (const global of module.definitions()) void global.body
      for (let index = 0; index < module.metadata.size; index++) module.metadata.state(tagged(Tag.Node, index))
    }
    // Otherwise the module would keep the parser, and so the whole text, for as long as it lives.
    module.metadata.decode = decodeNothing
    if (r.hasGivenUp) r.report(`stopped reading after ${MAX_ERRORS} errors`, r.diagnostics[MAX_ERRORS - 1].offset)
    else reportUndefinedNames(r)
    if (!module.damaged && !module.hasGlobalsInOrder()) module.renumberGlobals()
  }

  private readEntity(): void {
    const { r } = this
    const { start } = r
    let definition: { global: Global; parameters: Parameter[] } | null = null
    try {
      if (r.hasGivenUp) r.fail('the rest of the file is not read')
      const isSetting = r.atWord('target') || r.atWord('source_filename')
      if (isSetting && this.isPastSettings) r.report(`'${r.word.text}' must come before all definitions`, start)
      if (r.at(Token.MetadataNumber)) this.indexNode()
      else if (r.atWord('define')) {
        definition = parseFunctionHeader(r)
        if (!r.at(Token.OpenBrace)) r.expected("'{'")
      } else {
        parseSimpleEntity(r)
        expectEntityEnd(r)
      }
      this.isPastSettings ||= !isSetting
    } catch (error) {
      r.recover(error, start)
      definition = keepEntityAsText(r, start)
    }
    if (definition) this.indexBody(definition.global, definition.parameters)
  }

  private indexBody(global: Global, parameters: readonly Parameter[]): void {
    const { r } = this
    const start = r.end
    const read = (): Body => {
      r.seek(start)
      return parseBody(r, this.scope, this.shapes, global, parameters)
    }
    const end = this.lazy ? skimBody(r, start) : -1
    global.setBody(end < 0 ? read() : read)
    if (end >= 0) r.seek(end)
  }

  private indexNode(): void {
    const { r } = this
    const { start, value: number } = r
    const { metadata } = this.module
    r.next()
    const end = this.lazy && r.at(Token.Equals) ? skimLine(r, r.end) : -1
    if (!r.at(Token.Equals)) r.expected("'='")
    const node = metadata.numbered(number, start)
    if (metadata.isDefined(node)) r.fail(`!${number} is defined twice`, start)
    metadata.defer(node, start)
    if (end >= 0) {
      r.seek(end)
      if (startsEntity(r)) return
      r.seek(start)
      r.next()
    }
    r.next()
    this.readNode(node, start)
  }

  /** From just after its `=`. */
  private readNode(node: Value, start: number): void {
    const { r } = this
    try {
      parseNodeDefinition(r, node)
      expectEntityEnd(r)
    } catch (error) {
      r.recover(error, start)
      keepNodeAsText(r, node, start)
    }
  }
}

function decodeNothing(): void {}

function parseSimpleEntity(r: Reader): void {
  const { start } = r
  if (r.at(Token.Global)) parseGlobal(r)
  else if (r.at(Token.Local)) parseTypeDefinition(r)
  else if (r.at(Token.Comdat)) parseComdat(r)
  else if (r.at(Token.MetadataName)) parseNamedMetadata(r)
  else if (r.at(Token.SummaryNumber)) parseSummaryEntry(r)
  else if (r.atWord('declare')) parseFunctionHeader(r)
  else {
    const parse =
      KEYWORD_ENTITIES.get(r.word.text) ?? r.expected('a function, a global, a type, attributes or metadata')
    r.next()
    parse(r, start)
  }
}

function expectEntityEnd(r: Reader): void {
  if (!r.isFirstOnLine() && !startsEntity(r)) r.expected('the end of the line')
}

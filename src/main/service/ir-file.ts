import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { formatDiagnostic, place, type Diagnostic } from '../text/diagnostics'
import { parseModule, type Parsed } from '../text/parser/module'
import { printModule } from '../text/printer/module'
import { noSuchFunction } from './errors'
import { readInput, type Input } from './input'

/** An input and its module. */
export class IrFile {
  readonly parsed: Parsed
  readonly module: Module

  constructor(
    readonly input: Input,
    lazy: boolean,
  ) {
    this.parsed = parseModule(input.bytes, { lazy })
    this.module = this.parsed.module
  }

  static async read(path: string, { lazy = false } = {}): Promise<IrFile> {
    return new IrFile(await readInput(path), lazy)
  }

  definition(name: string): Global {
    const global = this.module.findGlobal(name)
    if (global?.hasBody) return global
    throw noSuchFunction(
      name,
      this.module.definitions().map((each) => this.module.nameOf(each)),
    )
  }

  print(): Buffer {
    return printModule(this.module, this.input.bytes.length * 1.25)
  }

  lineOf(offset: number): number {
    return place(this.input.bytes, [{ offset, message: '', severity: 'error' }])[0].line
  }

  /** The first `limit` in the file, each with its line and a caret. */
  format(diagnostics: readonly Diagnostic[], limit: number): string {
    const { name, bytes } = this.input
    return place(bytes, diagnostics)
      .slice(0, limit)
      .map((diagnostic) => formatDiagnostic(name, bytes, diagnostic))
      .join('')
  }
}

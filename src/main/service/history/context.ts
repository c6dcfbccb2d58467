import { Cache } from '../../../shared/cache'
import { globalsIn } from '../../../shared/display/tokens'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Lexer } from '../../text/lexer'
import { addDefinition, parseDefinition } from '../../text/parser/definition'
import { parseModule } from '../../text/parser/module'
import { finish } from '../work'
import type { History, Snapshot } from './history'
import { Identity } from './identity'
import { moduleText } from './module-text'

/** The module after a step, for reading functions within. It starts without definitions, which are most of its text. */
export class ModuleContext {
  private readonly module: Module
  private readonly bodies = new Cache<string, { body: Body; identity: Identity }>(8)

  constructor(
    private readonly history: History,
    private readonly step: number,
  ) {
    this.module = parseModule(finish(moduleText(history.read, step, { definitions: false })), { lazy: true }).module
  }

  parse({ key, code, ids }: Snapshot): { body: Body; identity: Identity } {
    return this.bodies.get(key, () => {
      for (const name of globalsIn(code)) this.include(name)
      const body = parseDefinition(Buffer.from(code.text), this.module)
      return { body, identity: Identity.restore(body, ids) }
    })
  }

  /** Adds the definition of a function, spelled as `@f`, if there is one and it is not here yet. */
  private include(spelled: string): void {
    const { module, history } = this
    const lexer = new Lexer(Buffer.from(spelled), module)
    lexer.seek(0)
    const name = module.atoms.nameText(lexer.value)
    if (module.isDeclared(lexer.value)) return
    const defined = history.functions.within(history.read.moduleOf(this.step), name)
    const state = defined === undefined ? null : history.read.functionState(history.part(defined), this.step)
    if (state) addDefinition(state.text, module)
  }
}

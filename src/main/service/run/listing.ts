import type { Position } from '../../../shared/api'
import type { Code } from '../../../shared/model/code'
import type { RunPlace } from '../../../shared/model/run'
import { readVersion } from '../../diff/version'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import type { Value } from '../../ir/value'
import { printFunction } from '../../text/printer/function'
import { Printer } from '../../text/printer/printer'
import type { History } from '../history/history'
import { Identity } from '../history/identity'

/** The ids of a function that the timeline does not have start here, so that none is taken for one of its own. */
const FIRST_UNLISTED = 2 ** 24

/** The functions of a module that runs, by the names and ids that the timeline has for them at its step. */
export class RunListing {
  /** Null where the timeline's text is not that of the function that runs. */
  private readonly identities = new Map<Body, Identity | null>()
  private readonly strangers = new Map<Body, Identity>()
  private readonly moduleNumber: number

  constructor(
    private readonly module: Module,
    private readonly history: History,
    private readonly at: Position,
  ) {
    this.moduleNumber = history.read.part(history.part(at.function)).module
  }

  /** Null for a function that is not in the module. */
  bodyOf(name: string): Body | null {
    const { history } = this
    const global = this.module.findGlobal(history.read.part(history.part(name)).name)
    return global?.hasBody && this.nameOf(global.body) === name ? global.body : null
  }

  placeOf(body: Body, local: Value): Pick<RunPlace, 'function' | 'id'> {
    return { function: this.nameOf(body), id: this.identity(body).idOf(local) }
  }

  identity(body: Body): Identity {
    const known = this.listed(body) ?? this.strangers.get(body)
    if (known) return known
    const ids = Identity.OWN.ids(body)
    const order = Array.from(ids.order, (id) => id + FIRST_UNLISTED)
    const identity = Identity.restore(body, { ...ids, limit: ids.limit + FIRST_UNLISTED, order })
    this.strangers.set(body, identity)
    return identity
  }

  /** Whether the timeline shows this very function at a step. */
  isShownAt(body: Body, at: Position): boolean {
    const { history } = this
    if (!this.listed(body) || history.formAt(at.function, at.step) === 'missing') return false
    return history.snapshot(at).key === history.snapshot({ ...this.at, function: at.function }).key
  }

  code(body: Body): Code {
    return readVersion(textOf(body), this.identity(body).ids(body)).code
  }

  private nameOf(body: Body): string {
    const name = this.module.nameOf(body.global)
    return this.history.functions.within(this.moduleNumber, name) ?? name
  }

  /** A text that is put together from dumps of loops, or is an earlier one, may lack some of what the passes did. */
  listed(body: Body): Identity | null {
    const { history, identities } = this
    if (!identities.has(body)) {
      const name = history.functions.within(this.moduleNumber, this.module.nameOf(body.global))
      const form = name ? history.formAt(name, this.at.step) : 'missing'
      // Its dumps may yet be fetched.
      if (!name || form === 'missing') return null
      const { code, ids } = history.snapshot({ ...this.at, function: name })
      const isExact = form === 'module' || form === 'fragment' || essenceOf(code.text) === essenceOf(textOf(body))
      identities.set(body, isExact ? Identity.restore(body, ids) : null)
    }
    return identities.get(body) ?? null
  }
}

function textOf({ module, global }: Body): string {
  const printer = new Printer(module)
  printFunction(printer, global)
  return printer.takeText().trim()
}

/** Without comments, and without the numbers that each dump gives afresh. */
const essenceOf = (text: string): string => text.replace(/;.*|[!#]\d+|\s/g, '')

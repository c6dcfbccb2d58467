import { Analyses } from '../analysis/analyses'
import { verifyFunction } from '../analysis/verifier'
import type { Body } from '../ir/body'
import { skipDebugRecords } from '../ir/debug-records'
import { gepOfInstruction } from '../ir/gep'
import type { Global } from '../ir/global'
import { incomingValue } from '../ir/incoming'
import { Flag, Op, Trait } from '../ir/opcodes'
import { isConstant, isLocal, type Value } from '../ir/value'
import { Speller } from '../text/printer/spell'
import { gepTermsOf } from './address'
import { Contract } from './contract'
import type { Machine } from './machine'
import { Stop, unsupported } from './outcome'
import { Scopes } from './promises/scopes'
import { storedTerms } from './promises/terms'
import { chooseForm } from './quick/choose'
import { localSlot, type Slot } from './registers'
import { Edge, Site } from './site'

/** A function, made ready to run a block at a time, as blocks are reached. */
export class Routine {
  readonly body: Body
  readonly speller: Speller
  /** With its `@`. */
  readonly name: string
  /** The registers that a frame takes. */
  readonly size: number
  readonly isNullValid: boolean
  readonly neverRecurses: boolean
  readonly analyses = new Analyses()
  readonly entry: Edge
  /** Those of the blocks that are ready. */
  readonly edges: Edge[] = []
  private readonly sites = new Map<Value, Site>()

  constructor(
    private readonly m: Machine,
    readonly global: Global,
  ) {
    const { module } = m
    this.body = global.body
    this.speller = new Speller(module, this.body)
    this.name = this.speller.value(global.value)
    this.size = localSlot(this.body.idLimit) - 1
    const has = (name: string): boolean =>
      module.attributes.has(global.signature?.functionAttributes ?? module.attributes.none, name)
    this.isNullValid = has('null_pointer_is_valid')
    this.neverRecurses = has('norecurse')
    this.entry = this.edge(0, this.body.entry)
    const error = verifyFunction(global).find(({ severity }) => severity === 'error')
    if (error) unsupported(`${this.name}, which is not valid IR: ${error.message}`)
  }

  /** Where a run stands when the instruction, or the start of the block, is next. Phis and debug records take no step. */
  siteAt(local: Value): Site {
    const { body } = this
    const block = body.opcode(local) === Op.Block ? local : body.block(local)
    const inst = skipDebugRecords(
      body,
      block === local || body.opcode(local) === Op.Phi ? body.firstAfterPhis(block) : local,
    )
    if (!this.sites.has(inst)) this.prepare(block)
    return this.sites.get(inst) as Site
  }

  slotOf(value: Value): Slot {
    if (isConstant(value)) return this.m.globals.slotOf(value)
    return isLocal(value) && !this.body.isMetadataWrapper(value) ? localSlot(value) : 0
  }

  /** Fills in an edge, and gives where it leads. */
  resolve(edge: Edge): Site {
    if (edge.target) return edge.target
    const { body } = this
    const written = new Set<Slot>()
    let isQuick = true
    edge.moves = body.phis(edge.to).map((inst) => {
      const phi = new Site(this, inst)
      const from = this.slotOf(incomingValue(body, inst, edge.from))
      if (written.has(from) || phi.flags & Flag.NoInfs) isQuick = false
      written.add(phi.result)
      return { phi, from, isPointer: phi.type.kind === 'pointer' }
    })
    edge.isQuick = isQuick
    return (edge.target = this.siteAt(edge.to))
  }

  private edge(from: Value, to: Value): Edge {
    const edge = new Edge(this, from, to)
    this.edges.push(edge)
    this.m.edges.push(edge)
    return edge
  }

  private prepare(block: Value): void {
    const { body } = this
    let previous: Site | null = null
    for (let inst = body.firstAfterPhis(block); inst; inst = body.next(inst)) {
      if (body.is(inst, Trait.DebugRecord)) continue
      const site = new Site(this, inst)
      try {
        this.describe(site)
        if (this.m.options.quick) chooseForm(this.m, site)
      } catch (error) {
        if (!(error instanceof Stop)) throw error
        site.failure = error
      }
      this.sites.set(inst, site)
      if (previous) previous.next = site
      previous = site
    }
  }

  private describe(site: Site): void {
    const { body, m } = this
    const { inst, opcode } = site
    const isBlock = (operand: Value): boolean => body.opcode(operand) === Op.Block
    const operands = body.operands(inst)
    const values = operands.filter((operand) => !isBlock(operand))
    if (body.is(inst, Trait.Terminator))
      site.edges = operands.filter(isBlock).map((to) => this.edge(body.block(inst), to))
    site.types = values.map((operand) => body.type(operand))
    site.slots = values.map((operand) => this.slotOf(operand))
    if (body.attachments(inst)) this.readMetadata(site)
    if (opcode === Op.GetElementPtr) site.gepTerms = gepTermsOf(m, gepOfInstruction(body, inst))
    if (opcode === Op.ExtractValue || opcode === Op.InsertValue) site.indices = body.indices(inst)
  }

  private readMetadata(site: Site): void {
    const { m } = this
    const { metadata } = m.module
    const [tag, inside, outside, captures] = ['tbaa', 'alias.scope', 'noalias', 'captures'].map((kind) =>
      site.attachment(kind),
    )
    if (inside || outside) site.scopes = new Scopes(metadata, inside, outside)
    if (tag && (site.opcode === Op.Load || site.opcode === Op.Store)) site.tag = m.tagOf(tag)
    if (captures) site.kept = storedTerms(metadata.operands(captures).map((each) => metadata.text(each) ?? ''))
    site.isInGroup = site.attachment('invariant.group') !== 0
    if (site.opcode !== Op.Load) return
    site.contract = new Contract(m.module, site.type, [], this.body.attachments(site.inst))
    site.invariance = site.attachment('invariant.load') ? '!invariant.load' : site.tag?.isConstant ? '!tbaa' : ''
  }
}

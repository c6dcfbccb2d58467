import type { GraphQuery } from '../../../shared/api/graphs'
import type { Graph } from '../../../shared/model/graph'
import type { Body } from '../../ir/body'
import { INLINE, type AttachmentList } from '../../ir/metadata'
import { isNode, type Value } from '../../ir/value'
import type { View } from '../view'
import { neighbourhood, type Space } from './neighbourhood'
import { findSubject, Namer } from './subject'

/** With no focus, this many attachments leave room for what they refer to. */
const ATTACHMENTS = 10
const LINES = 40

export function metadataGraph(view: View, query: GraphQuery): Graph {
  const { focus } = query
  const { body, module } = view
  const { metadata } = module
  const attached = (list: AttachmentList): Value[] => metadata.attachments(list).map(({ node }) => node)
  const mentionedBy = (of: Body, inst: Value): Value[] => [
    of.location(inst),
    ...attached(of.attachments(inst)),
    ...of.operands(inst),
  ]

  const subject = focus === null ? null : findSubject(view, focus)
  let mentioned: Value[] = []
  if (focus === null) {
    const named = [...metadata.named.values()].flatMap(({ nodes }) => nodes)
    mentioned = [
      ...attached(body.global.attachments),
      ...body.instructions().flatMap((inst) => mentionedBy(body, inst)),
      ...named,
    ]
  } else if (subject?.kind === 'node') mentioned = [subject.node]
  else if (subject?.kind === 'global') mentioned = attached(subject.global.attachments)
  else if (subject?.kind === 'local' && body.isInstruction(subject.local)) mentioned = mentionedBy(body, subject.local)

  const roots = [...new Set(mentioned)].filter((value) => isNumbered(view, value))
  const graph = neighbourhood(view, metadataSpace, { roots: roots.slice(0, ATTACHMENTS), depth: 3 }, query)
  return { ...graph, omitted: graph.omitted + Math.max(0, roots.length - ATTACHMENTS) }
}

const isNumbered = ({ module }: View, value: Value): boolean =>
  isNode(value) && module.metadata.number(value) !== INLINE

function metadataSpace(view: View): Space<Value> {
  const { metadata } = view.module
  const namer = new Namer(view)
  const labelled = (node: Value): { item: Value; label: string }[] => {
    const fields = metadata.fields(node)
    return metadata
      .operands(node)
      .map((item, position) => ({ item, label: fields.at(position)?.name ?? String(position) }))
  }
  return {
    partsSide: 'below',
    key: (node) => namer.value(node),
    find(key) {
      const subject = findSubject(view, key)
      return subject?.kind === 'node' ? subject.node : null
    },
    parts: (node) => labelled(node).filter(({ item }) => isNumbered(view, item)),
    users: () => [],
    describe(node) {
      const kind = metadata.kind(node)
      const isDistinct = metadata.isDistinct(node)
      const target = namer.value(node)
      if (kind === 'Missing') return { kind: 'node', title: target, lines: ['not defined here'], target }
      const operands = labelled(node)
        .filter(({ item }) => item !== 0)
        .slice(0, LINES)
      const lines =
        kind === 'Tuple'
          ? [namer.node(node).replace(/^.*?!\{/, '!{')]
          : operands.map(({ item, label }) => `${label}: ${namer.value(item).replace(/^!"/, '"')}`)
      const title = [target, isDistinct && 'distinct', kind !== 'Tuple' && kind].filter(Boolean).join(' ')
      return { kind: isDistinct ? 'distinct' : 'node', title, lines, target }
    },
  }
}

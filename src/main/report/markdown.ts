/** A report for a GitHub issue, which shows no SVG but draws Mermaid. */
import { stretchesOf } from '../../shared/display/byte-map'
import { counted, grouped, signed } from '../../shared/display/format'
import { CHANGES } from '../../shared/drawing/looks'
import type { StructMap } from '../../shared/model/inspection'
import { markup } from './html/markup'
import { code, fenced, mermaidLabel, prose, table } from './markdown-text'
import type { Report, ReportFunction, ReportGraph, ReportNote, ReportRemark, ReportStep, ReportVerdict } from './model'
import { creditOf, leftOutSentence, placeOf, SIGNS, sizesOf, sizeText, subtitleOf, verdictTallyOf } from './wording'

/** More steps than this start folded. */
const FEW_STEPS = 3

type Block = string | null | false

const joined = (blocks: Block[]): string => blocks.filter(Boolean).join('\n\n')
const change = (difference: number): string => (difference === 0 ? '' : signed(difference))
const bullets = <Item>(items: Item[], say: (item: Item) => string): string =>
  items.map((item) => `- ${say(item)}`).join('\n')

/** Markdown is not read within a summary, so that is HTML. */
function folded(title: string, more: string, blocks: Block[], isOpen = false): string {
  const [name, rest] = [title, more].map((text) => text.replace(/\s+/g, ' '))
  const head = markup`<details${isOpen && ' open'}><summary>${name !== '' && markup`<code>${name}</code> `}${rest}</summary>`
  return joined([head.source, ...blocks, '</details>'])
}

export function markdownReport(report: Report): string {
  const { source, totals, problems, verdicts, notes, remarks, functions, layouts } = report
  const leftOut = leftOutSentence(report)
  const sizes = `${grouped(totals.inputSize)} → ${grouped(totals.size)} LLVM IR instructions`
  return `${joined([
    '<!-- irscope report -->',
    `## ${code(report.name)}`,
    `${subtitleOf(report)} ${counted(totals.changingSteps, 'step')} changed something: ${sizes}. Tool: ${code(source.tool)}.`,
    source.command !== null && fenced('sh', [source.command]),
    source.folder !== null && `It ran in ${code(source.folder)}.`,
    ...report.notices.map((notice) => `> ${prose(notice)}`),
    leftOut && `> ${leftOut}`,
    problems.length > 0 && '### Problems in the input',
    bullets(
      problems,
      ({ severity, line, column, message }) => `${prose(severity)} at ${code(`${line}:${column}`)}: ${prose(message)}`,
    ),
    verdictTallyOf(report) && `### Verdicts: ${verdictTallyOf(report)}`,
    bullets(verdicts, verdictText),
    notes.length > 0 && '### Notes',
    bullets(notes, noteText),
    remarks.length > 0 && '### Remarks on the module',
    bullets(remarks, remarkText),
    passTable(report),
    (functions.length > 1 || functions.some(({ history }) => !history)) && functionTable(functions),
    ...functions.map(functionSection),
    layouts.length > 0 && '### Type layouts',
    ...layouts.map(layoutSection),
    `<sub>${creditOf(report)}</sub>`,
  ])}\n`
}

function verdictText({ verdict, step, pass, function: name, reason, counterexample }: ReportVerdict): string {
  const place = `step ${step}, ${code(pass)}${name === null ? '' : ` on ${code(`@${name}`)}`}`
  const call = counterexample && ` Input: ${code(`@${counterexample.function}(${counterexample.args})`)}`
  return `**${verdict}**, ${place}: ${prose(reason)}${call ?? ''} ${prose(counterexample?.setting.join('; ') ?? '')}`.trim()
}

const noteText = ({ function: name, step, label, text, stale }: ReportNote): string =>
  `${code(`@${name}`)}, step ${step}, ${code(label)}${stale ? ' (out of date)' : ''}: ${prose(text) || 'a bookmark'}`

function remarkText(remark: ReportRemark): string {
  const place = placeOf(remark)
  return `${prose(remark.kind ?? 'remark')} ${code(remark.origin || remark.pass)}: ${prose(remark.message)}${place ? ` (${code(place)})` : ''}`
}

function passTable({ passes }: Report): Block {
  const rows = passes.map(({ pass, finished, failures, changingSteps, sizeChange }) => [
    code(pass) + (finished ? '' : ' did not finish') + (failures > 0 ? ` failed ${failures}×` : ''),
    grouped(changingSteps),
    change(sizeChange),
  ])
  return rows.length > 0 && folded('', 'Passes', [table('lrr', ['Pass', 'Changing steps', 'Change'], rows)])
}

function functionTable(functions: ReportFunction[]): string {
  const rows = functions.map(({ name, changingSteps, inputSize, size }) => {
    return [code(`@${name}`), sizeText(changingSteps), sizeText(inputSize), sizeText(size)]
  })
  return folded('', 'Functions', [table('lrrr', ['Function', 'Changing steps', 'Before', 'After'], rows)])
}

function functionSection(subject: ReportFunction): Block {
  const { name, demangled, history } = subject
  if (!history) return null
  const { timeline, idleSteps, steps } = history
  const rows = timeline.map(({ step, pass, outcome, verdict }) => [
    step,
    code(pass),
    prose(outcome.long) + (verdict ? ` (${verdict})` : ''),
  ])
  const idle = idleSteps > 0 && `${counted(idleSteps, 'other step')} changed nothing.`
  return joined([
    `### ${code(`@${name}`)}`,
    `${demangled === null ? '' : `${code(demangled)}: `}${sizesOf(subject)}`,
    rows.length > 0 && folded('', 'Timeline', [table('rll', ['Step', 'Pass', 'Outcome'], rows), idle]),
    ...steps.map((step) => stepSection(step, steps.length <= FEW_STEPS)),
  ])
}

function stepSection(step: ReportStep, isOpen: boolean): string {
  const { rewrites, lines, isDiff, graph, outcome, verdict, check } = step
  const texts = lines.map(({ kind, text }) => (isDiff ? `${SIGNS[kind]} ` : kind === 'comment' ? '; ' : '') + text)
  const rows = rewrites.map(({ rule, subject, reason }) => [code(rule), code(subject ?? ''), prose(reason)])
  const blocks = [
    prose(outcome.long),
    ...step.notices.map((notice) => `> ${prose(notice)}`),
    check && verdictText(check),
    bullets(step.remarks, remarkText),
    lines.length > 0 && fenced(isDiff ? 'diff' : 'llvm', texts),
    rows.length > 0 && table('lll', ['Rewrite', 'On', 'Why'], rows),
    graph && mermaid(graph),
  ]
  return folded(step.pass, [`step ${step.step}`, outcome.short, verdict].filter(Boolean).join(' · '), blocks, isOpen)
}

function mermaid({ blocks, edges }: ReportGraph): string {
  const arrows = { added: '==>', removed: '-.->', changed: '-->' }
  return fenced('mermaid', [
    'flowchart TD',
    ...blocks.map(
      ({ name, change }, index) => `b${index}[${mermaidLabel(name + (change ? ` ${CHANGES[change].mark}` : ''))}]`,
    ),
    ...edges.map(
      ({ from, to, label, change }) =>
        `b${from} ${arrows[change ?? 'changed']}${label && `|${mermaidLabel(label)}|`} b${to}`,
    ),
  ])
}

function layoutSection(map: StructMap): string {
  const rows = stretchesOf(map).map(({ field, offset, size }) => {
    return [offset, size, field ?? '', field === null ? 'padding' : code(map.fields[field].type)]
  })
  const facts = `${counted(map.size, 'byte')}, aligned to ${map.align}`
  return folded(map.type, facts, [table('rrrl', ['Offset', 'Size', 'Field', 'Type'], rows)])
}

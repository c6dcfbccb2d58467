import type { StylesheetJson } from 'cytoscape'
import { FONT_SIZE, KINDS, LINE_HEIGHT, TITLE_HEIGHT } from './cards'

const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name).trim()

/** Cytoscape takes no single quotes in a font's name. */
const codeFont = (): string => token('--font-code').replaceAll("'", '"')

export function characterWidth(): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  context.font = `${FONT_SIZE}px ${codeFont()}`
  return context.measureText('0').width
}

/** The look of the elements in the theme that is on now. Cytoscape's types do not allow for its own `data()`. */
export function stylesheet(): StylesheetJson {
  const accent = token('--accent')
  const rules: Record<string, object> = {
    core: { 'active-bg-opacity': 0 },
    'node, edge': {
      'font-family': codeFont(),
      'font-size': FONT_SIZE,
      'min-zoomed-font-size': 4,
      'overlay-opacity': 0,
      color: token('--text'),
    },
    '.body, .title': {
      shape: 'round-rectangle',
      'corner-radius': 4,
      width: 'data(width)',
      label: 'data(label)',
      'border-width': 1,
      'border-color': token('--border-strong'),
      'text-halign': 'right',
      'text-margin-x': 'data(textX)',
    },
    '.body': {
      height: 'data(height)',
      'background-color': token('--surface-panel'),
      'text-valign': 'bottom',
      'text-margin-y': 'data(textY)',
      'text-wrap': 'wrap',
      'text-justification': 'left',
      'line-height': LINE_HEIGHT / FONT_SIZE,
    },
    '.title': { height: TITLE_HEIGHT, 'text-valign': 'center', 'font-weight': 'bold', 'z-index': 1 },
    ...Object.fromEntries(
      Object.entries(KINDS).map(([kind, { fill }]) => [`.title[kind="${kind}"]`, { 'background-color': token(fill) }]),
    ),
    '.badge': {
      width: 15,
      height: 15,
      label: '+',
      color: accent,
      'font-weight': 'bold',
      'text-valign': 'center',
      'background-color': token('--surface'),
      'border-width': 1,
      'border-color': accent,
      'z-index': 2,
    },
    '.body.current': { 'outline-width': 2.5, 'outline-color': accent },
    '.body.current, .title.current': { 'border-color': accent },
    edge: {
      events: 'no',
      width: 1.2,
      'curve-style': 'unbundled-bezier',
      'edge-distances': 'endpoints',
      'source-endpoint': 'data(start)',
      'target-endpoint': 'data(end)',
      'control-point-weights': 'data(weights)',
      'control-point-distances': 'data(distances)',
      'line-color': token('--border-strong'),
      'target-arrow-color': token('--border-strong'),
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.7,
      'source-label': 'data(sourceLabel)',
      'target-label': 'data(targetLabel)',
      'source-text-offset': 10,
      'target-text-offset': 16,
      'font-size': 10,
      color: token('--text-muted'),
      'text-background-color': token('--surface'),
      'text-background-opacity': 1,
    },
    'edge[?back]': { 'line-style': 'dashed' },
    'edge.current': { width: 2, color: accent, 'line-color': accent, 'target-arrow-color': accent, 'z-index': 1 },
  }
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }))
}

/** The inspector and the graphs, as a user finds and points at them. */
import type { Page } from '@playwright/test'
import { expect } from './app'
import { partsOf } from './window'

export function picturesOf(page: Page) {
  const parts = partsOf(page)
  const inspector = page.getByRole('region', { name: 'Inspector' })
  const graph = parts.view.getByRole('listbox')

  /** Cytoscape keeps its instance on its container. This is what it holds of the graph, in the page's pixels. */
  const drawing = () =>
    graph.locator('.canvas').evaluate((container) => {
      const { cy } = container['_cyreg']
      const { left, top } = container.getBoundingClientRect()
      const marks = { added: '+', removed: '-', changed: '~' }
      const markOf = (element) =>
        element
          .classes()
          .map((name) => marks[name] ?? '')
          .join('')
      const boxes = (selector) =>
        Object.fromEntries(
          cy.nodes(selector).map((node) => {
            const [{ x, y }, width, height] = [node.renderedPosition(), node.renderedWidth(), node.renderedHeight()]
            const box = { x: left + x, y: top + y - height / 2, width, height }
            return [(node.hasClass('removed') ? '-' : '') + node.data('title'), box]
          }),
        )
      const edges = cy.edges().map((edge) => {
        const [from, to] = [edge.source(), edge.target()].map((node) => node.data('title'))
        return `${markOf(edge)}${from} ${edge.hasClass('back') ? '⇡' : '→'} ${to}: ${edge.data('label')}`.trim()
      })
      const changes = cy
        .nodes()
        .map((node) => markOf(node) && markOf(node) + node.data('title'))
        .filter(Boolean)
      const fill = cy.nodes('.card').style('background-color')
      return { nodes: boxes('.card'), groups: boxes('.group'), edges, changes, zoom: cy.zoom(), fill }
    })

  return {
    ...parts,
    inspector,
    graph,
    drawing,
    title: inspector.getByRole('heading').first(),
    section: (name: string) => inspector.getByRole('region', { name }),
    titles: async () => Object.keys((await drawing()).nodes).sort(),
    edges: async () => (await drawing()).edges.sort(),
    /** Clicks the first occurrence of a name in the code. */
    pick: (name: string) => parts.view.getByText(name, { exact: true }).first().click(),
    /** Waits for the node, and gives the middle of its title. */
    async placeOf(title: string) {
      await expect.poll(async () => (await drawing()).nodes[title]).toBeDefined()
      const { x, y } = (await drawing()).nodes[title]
      return { x: Math.round(x), y: Math.round(y + 8) }
    },
  }
}

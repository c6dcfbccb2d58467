/** The inspector and the graphs, as a user finds and points at them. */
import type { Page } from '@playwright/test'
import { expect } from './app'
import { partsOf } from './window'

export function picturesOf(page: Page) {
  const parts = partsOf(page)
  const inspector = page.getByRole('region', { name: 'Inspector' })
  const graph = parts.view.getByRole('listbox')

  /** Cytoscape keeps its instance on its container. This is what it has drawn, in the page's pixels. */
  const drawing = () =>
    graph.locator('.canvas').evaluate((container) => {
      const { cy } = container['_cyreg']
      const { left, top } = container.getBoundingClientRect()
      const titleOf = (node) =>
        cy
          .getElementById(`title ${node.data('key')}`)
          .data('label')
          .slice(2)
      const places = (selector) =>
        Object.fromEntries(
          cy.nodes(selector).map((node) => {
            const { x, y } = node.renderedPosition()
            return [titleOf(node), { x: Math.round(left + x), y: Math.round(top + y) }]
          }),
        )
      const edges = cy.edges().map((edge) => {
        const label = edge.data('sourceLabel') + edge.data('targetLabel')
        return `${titleOf(edge.source())} ${edge.data('back') ? '⇡' : '→'} ${titleOf(edge.target())}: ${label}`
      })
      const fill = cy.nodes('.body').style('background-color')
      return { nodes: places('.title'), badges: places('.badge'), edges, zoom: cy.zoom(), fill }
    })

  return {
    ...parts,
    inspector,
    graph,
    drawing,
    title: inspector.getByRole('heading').first(),
    section: (name: string) => inspector.getByRole('region', { name }),
    titles: async () => Object.keys((await drawing()).nodes).sort(),
    edges: async () => (await drawing()).edges,
    /** Clicks the first occurrence of a name in the code. */
    pick: (name: string) => parts.view.getByText(name, { exact: true }).first().click(),
    /** Waits for the node, and gives the middle of its title. */
    async placeOf(title: string) {
      await expect.poll(async () => (await drawing()).nodes[title]).toBeDefined()
      return (await drawing()).nodes[title]
    },
  }
}

import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { expect } from './app'

/** With `part`, only that is checked, which is much quicker. */
export async function checkAccessibility(page: Page, what: string, part = 'html') {
  // Electron cannot open the blank page in which axe would otherwise put its results together.
  const axe = new AxeBuilder({ page })
    .setLegacyMode()
    .include(part)
    // The preview of a report runs no script, so axe cannot enter it.
    .exclude('iframe')
    .options({ resultTypes: ['violations'] })
  const { violations } = await axe.analyze()
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  )
  expect.soft(faults, what).toEqual([])
}

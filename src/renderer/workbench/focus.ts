/** What takes the focus in a pane, best first. */
const ENTRIES = [
  '.cm-content',
  '[role=listbox], [role=tree]',
  '[role=tabpanel] [tabindex="0"]',
  '[tabindex="0"], input, button:enabled',
]

/** Moves the focus to the next or the previous pane that can take it. */
export function focusPane(direction: 1 | -1): void {
  const panes = [...document.querySelectorAll('main [data-pane]:not(:has([data-pane]))')].flatMap((pane) => {
    const entry = ENTRIES.map((selector) => pane.querySelector<HTMLElement>(selector)).find(Boolean)
    return entry ? { pane, entry } : []
  })
  const from = panes.findIndex(({ pane }) => pane.contains(document.activeElement))
  panes.at((from < 0 ? Math.min(0, direction) : from + direction) % panes.length)?.entry.focus()
}

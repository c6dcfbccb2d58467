import { FUNCTION_ORDERS, type FunctionOrder } from '../../shared/api/reading'
import { panes } from '../state/panes.svelte'
import type { Command } from '../workbench/command'

export const ORDER_NAMES: Record<FunctionOrder, string> = {
  file: 'as in the file',
  name: 'by name',
  size: 'by size',
  change: 'by change',
}

export const SORTING: Record<string, Command> = Object.fromEntries(
  FUNCTION_ORDERS.map((order) => [
    `sort-${order}`,
    {
      label: `Sort functions ${ORDER_NAMES[order]}`,
      keys: [],
      run: () => (panes.functionOrder = order),
      checked: () => panes.functionOrder === order,
    },
  ]),
)

/** The native menus. The page declares the commands; Edit and the recent files are added here. */
import { Menu, type MenuItem, type MenuItemConstructorOptions as Item } from 'electron'
import type { Menus } from '../../shared/api/app'
import { settings } from './settings'

export interface MenuActions {
  /** By its place among all of the page's items. */
  command(index: number): void
  openRecent(index: number): void
}

const isMac = process.platform === 'darwin'
const separator: Item = { type: 'separator' }
const plain = (label: string): string => label.replaceAll('&', '&&')
const itemsOf = (menus: Menus): Menus[0]['sections'][0] => menus.flatMap(({ sections }) => sections.flat())
let built = { shape: '', items: [] as MenuItem[] }

/** The page handles the keys, so the menu only shows them. macOS cannot be told so, and would take typed letters. */
function acceleratorOf(key: string | undefined): Item {
  if (!key || (isMac && !key.startsWith('Ctrl+'))) return {}
  return { accelerator: key.replace('Ctrl+', 'CmdOrCtrl+'), registerAccelerator: false }
}

function recentFiles(actions: MenuActions): Item {
  const submenu = settings().recent.map((path, index): Item => ({
    id: `recent-${index}`,
    label: plain(path),
    click: () => actions.openRecent(index),
  }))
  return { label: 'Open Recent', enabled: submenu.length > 0, submenu }
}

function build(menus: Menus, actions: MenuActions): MenuItem[] {
  const order = itemsOf(menus)
  const mnemonics = new Set(['E'])
  const template = menus.map(({ label, sections }, place): Item => {
    const groups = sections.map((section) =>
      section.map((item): Item => ({
        id: item.id,
        label: plain(item.label),
        type: item.checked === undefined ? 'normal' : 'checkbox',
        ...acceleratorOf(item.key),
        click: () => actions.command(order.indexOf(item)),
      })),
    )
    if (place === 0) groups[0]?.push(recentFiles(actions))
    const isFree = !mnemonics.has(label[0])
    mnemonics.add(label[0])
    return { label: isFree ? `&${label}` : label, submenu: groups.flatMap((group) => [separator, ...group]).slice(1) }
  })
  template.splice(1, 0, { role: 'editMenu' })
  if (import.meta.env.DEV) template.push({ label: 'Develop', submenu: [{ role: 'toggleDevTools' }] })
  const menu = Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template)
  Menu.setApplicationMenu(menu)
  return menu.items.flatMap(({ submenu }) => submenu?.items ?? []).filter((item) => item.id)
}

/** The menus are built again only when their items differ, so that stepping does not make the bar flicker. */
export function showMenus(menus: Menus, actions: MenuActions): void {
  const items = itemsOf(menus)
  const shape = JSON.stringify([items.map(({ label }) => label), settings().recent])
  if (shape !== built.shape) built = { shape, items: build(menus, actions) }
  items.forEach(({ enabled, checked = false }, index) => Object.assign(built.items[index], { enabled, checked }))
}

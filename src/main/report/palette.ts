/** The window's colours. A picture is drawn in the light ones, so that it stands alone. */
import type { PictureTheme } from '../../shared/drawing/pen'
import tokens from '../../shared/theme.css?raw'

const lightTokens = tokens.slice(0, tokens.indexOf('@media'))
const LIGHT = new Map(Array.from(lightTokens.matchAll(/(--[\w-]+): (#\w+);/g), ([, name, colour]) => [name, colour]))

export const PICTURE_THEME: PictureTheme = {
  colour: (name) => LIGHT.get(name) ?? 'none',
  font: "Menlo, 'DejaVu Sans Mono', Consolas, monospace",
  // That of the widest of those fonts.
  characterWidth: 7.23,
}

/** The tokens, and the rules by which a picture within a page follows them into the dark. */
export const PALETTE_CSS =
  tokens +
  [...LIGHT]
    .reverse()
    .map(([name, colour]) => `[fill="${colour}"]{fill:var(${name})}[stroke="${colour}"]{stroke:var(${name})}`)
    .join('\n')

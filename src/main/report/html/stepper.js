// Shows a report one page at a time. The address holds the place, so links and the browser's Back button work.
/* global document, location, window */
const [controls, part, back, next, place, all] = 'controls part back next place all'
  .split(' ')
  .map((id) => document.getElementById(id))
const pages = [...document.querySelectorAll('.page')]
const parts = [...document.querySelectorAll('.part')]
let current = pages[0]

function show() {
  const target = document.getElementById(location.hash.slice(1))
  current = target?.closest('.page') ?? target?.querySelector('.page') ?? pages[0]
  const section = current.closest('.part')
  const link = section.querySelector(`.timeline a[href="#${current.id}"]`)
  for (const old of document.querySelectorAll('.current')) old.classList.remove('current')
  for (const element of [current, section, link]) element?.classList.add('current')
  document.body.classList.toggle('stepping', !all.checked)

  const steps = [...section.querySelectorAll('.step')]
  place.value = steps.length > 0 ? `${steps.indexOf(current) + 1} of ${steps.length}` : ''
  part.value = section.id
  back.disabled = current === pages[0]
  next.disabled = current === pages.at(-1)
  link?.scrollIntoView({ block: 'nearest' })
  if (all.checked) current.scrollIntoView()
  else window.scrollTo(0, 0)
}

function go(element) {
  if (!element) return
  location.replace(`#${element.id || element.closest('.part').id}`)
  show()
}

const step = (by) => () => go(pages[pages.indexOf(current) + by])
const leap = (by) => () => go(parts[parts.indexOf(current.closest('.part')) + by])
const KEYS = { ArrowLeft: step(-1), ArrowRight: step(1), '[': step(-1), ']': step(1), p: leap(-1), n: leap(1) }

back.onclick = step(-1)
next.onclick = step(1)
all.onchange = window.onhashchange = show
part.onchange = () => go(document.getElementById(part.value))
document.onclick = ({ target }) => target.closest('.picture')?.classList.toggle('actual')
document.onkeydown = (event) => {
  // Some keyboards make brackets with AltGr, which counts as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !'[]'.includes(event.key)
  if (isShortcut || event.metaKey || !Object.hasOwn(KEYS, event.key)) return
  event.preventDefault()
  KEYS[event.key]()
}
controls.hidden = false
show()

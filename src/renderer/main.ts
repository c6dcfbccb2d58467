import { mount } from 'svelte'
import App from './App.svelte'
import '../shared/theme.css'
import './base.css'
import './code/syntax.css'
import { app } from './state/app.svelte'
import { messages } from './state/messages.svelte'
import { status } from './state/status.svelte'

window.irscope.onStatus((next) => (status.current = next))
void messages.attempt(async () => {
  const first = await window.irscope.status()
  status.current ??= first
})
window.irscope.onAppState((state) => (app.state = state))
window.irscope.appState().then((state) => (app.state = state), messages.fail)

mount(App, { target: document.body })

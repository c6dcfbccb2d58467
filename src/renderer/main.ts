import { mount } from 'svelte'
import App from './App.svelte'
import './tokens.css'
import './base.css'
import './code/syntax.css'
import { messages } from './state/messages.svelte'
import { status } from './state/status.svelte'

window.irscope.onStatus((next) => (status.current = next))
void messages.attempt(async () => {
  const first = await window.irscope.status()
  status.current ??= first
})

mount(App, { target: document.body })

import type { Bridge } from '../shared/api'

declare global {
  interface Window {
    irscope: Bridge
  }
}

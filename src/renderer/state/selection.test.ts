import { beforeEach, expect, test } from 'vitest'
import { selection } from './selection.svelte'

const at = (name, step = 0) => ({ function: name, step, rewrite: null })

beforeEach(() => selection.restart({ position: at('f'), target: null }))

test('the target follows across steps, and stepping leaves no history', () => {
  selection.select(7)
  selection.step(3)
  selection.step(5)
  expect([selection.position, selection.target]).toEqual([at('f', 5), 7])
  selection.back()
  expect([selection.position, selection.target, selection.canGoBack]).toEqual([at('f'), null, false])
  selection.forward()
  expect([selection.position, selection.target, selection.canGoForward]).toEqual([at('f', 5), 7, false])
})

test('a local is dropped on leaving its function, and a global is kept', () => {
  selection.select(7)
  selection.go(at('g'))
  expect(selection.target).toBe(null)
  selection.select('@x')
  selection.go(at('f'))
  expect(selection.target).toBe('@x')
})

test('a new jump forgets the way forward, and a repeated one is not noted', () => {
  selection.select(1)
  selection.back()
  selection.select(2)
  selection.select(2)
  expect(selection.canGoForward).toBe(false)
  selection.back()
  expect(selection.canGoBack).toBe(false)
})

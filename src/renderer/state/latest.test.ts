import { expect, test, vi } from 'vitest'
import { latestOnly } from './latest'

test('a burst of tasks runs the first and the last, one after the other', async () => {
  const submit = latestOnly()
  const events = []
  for (const name of ['a', 'b', 'c', 'd']) {
    submit(async () => {
      events.push(`start ${name}`)
      await Promise.resolve()
      events.push(`end ${name}`)
    })
  }
  await vi.waitFor(() => expect(events).toEqual(['start a', 'end a', 'start d', 'end d']))
})

import * as fc from 'fast-check'
import { randomBytes } from 'node:crypto'
import { statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { copyOf, forged, sql } from '../../testing/recordings'
import { scratchFolder } from '../../testing/session'
import { moduleText } from '../service/history/module-text'
import { openRecording } from '../service/saved'
import { finish } from '../service/work'
import { decodeIds, encodeIds } from './ids'
import { Recording } from './recording'
import { Section } from './rows'

/** One part, which has each text in turn. */
function recordingOf(texts: Buffer[]): string {
  const path = join(scratchFolder(), 'r.irdb')
  const recording = Recording.create(path, path)
  recording.write.start('m', 'test')
  const part = recording.write.addPart({ section: Section.Header, name: '', position: 0, defined: false })
  texts.forEach((text, step) => recording.write.setState(part, step, { text }))
  recording.close()
  return path
}

function textAt(path: string, step: number): Buffer {
  const recording = openRecording(path)
  try {
    return recording.read.text(recording.read.parts(step)[0].version)
  } finally {
    recording.close()
  }
}

const growing = (count: number, bytes = 10_000) => {
  const base = randomBytes(bytes).toString('hex')
  return Array.from({ length: count }, (_, step) => Buffer.from(`${step}${base}`))
}

test('any sequence of texts reads back', async () => {
  const text = fc
    .tuple(fc.uint8Array({ maxLength: 20 }), fc.nat(60))
    .map(([bytes, times]) => Buffer.concat(Array(times).fill(bytes)))
  await fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 20 }), (texts) => {
      const path = recordingOf(texts)
      expect(texts.map((_, step) => textAt(path, step))).toEqual(texts)
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('a text is kept once, and against its predecessor, with a full copy now and then', () => {
  const texts = growing(40)
  const path = recordingOf([...texts, ...texts])
  expect(sql(path, 'SELECT count(*) FROM versions')).toBe(40)
  expect(sql(path, 'SELECT count(*) FROM versions WHERE base IS NULL')).toBe(3)
  expect(sql(path, 'SELECT max(length(data)) FROM versions WHERE base IS NOT NULL')).toBeLessThan(100)
  expect(textAt(path, 71).equals(texts[31])).toBe(true)
})

test('a module is the same whichever was read before it, also once steps are discarded meanwhile', () => {
  const { read, write } = Recording.create(join(scratchFolder(), 'r.irdb'), 'r')
  write.start('m', 'test')
  const parts = [0, 1].map((position) => write.addPart({ section: Section.Header, name: '', position, defined: false }))
  const texts = growing(40, 200)
  texts.slice(0, 20).forEach((text, index) => write.setState(parts[index % 2], index >> 1, { text }))
  const moduleAt = (step) => finish(moduleText(read, step))
  for (const step of [3, 4, 9, 2, 2, 0])
    expect(moduleAt(step)).toEqual(Buffer.concat(texts.slice(2 * step, 2 * step + 2)))

  const interrupted = moduleText(read, 1)
  parts.forEach(() => interrupted.next())
  write.truncate(0, 0)
  parts.forEach((part, index) => write.setState(part, 1, { text: texts[30 + index] }))
  finish(interrupted)
  expect(moduleAt(1)).toEqual(Buffer.concat(texts.slice(30, 32)))
})

test('a long text is found in its predecessor too', () => {
  const path = recordingOf(growing(2, 500_000))
  expect(sql(path, 'SELECT length(data) FROM versions WHERE base IS NOT NULL')).toBeLessThan(10_000)
})

test('a text that packs like a bomb is stored so that it is not taken for one', () => {
  const text = Buffer.alloc(250 << 20, 'x')
  expect(textAt(copyOf(recordingOf([text])), 0).equals(text)).toBe(true)
})

test('ids read back, and nonsense does not', async () => {
  await fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(5), fc.nat(1e7))), (order) => {
      const ids = { limit: 1e7 + 1, argumentCount: 3, order }
      expect(decodeIds(encodeIds(ids), 1000)).toEqual(ids)
    }),
    { seed: 1 },
  )
  expect(decodeIds(Buffer.from([0xff, 0xff, 0x7f, 0, 1, 0xf0, 0xff, 0x7f]), 1000)).toBeNull()
})

describe('a file that cannot be trusted is refused by name', () => {
  test.each([
    ['PRAGMA application_id = 7', 'not an irscope recording'],
    ['PRAGMA user_version = 99', 'newer irscope'],
    ['PRAGMA user_version = 0', 'damaged'],
    ['CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM parts; END', 'damaged'],
    ['UPDATE versions SET base = id', 'damaged'],
    ['UPDATE versions SET length = 5', 'damaged'],
    ['UPDATE versions SET length = 1e15', 'damaged'],
    ["UPDATE versions SET hash = x'00' WHERE base IS NULL", 'damaged'],
    ['UPDATE versions SET base = 3 - id', 'damaged'],
    ['UPDATE states SET version = 9', 'damaged'],
    ['UPDATE steps SET id = 1e15', 'damaged'],
    ['CREATE VIEW v AS SELECT 1', 'damaged'],
    ['DELETE FROM versions WHERE base IS NULL', 'damaged'],
  ])('%s', (statement, message) => {
    const path = forged(recordingOf(growing(2)), statement)
    expect(() => textAt(path, 1)).toThrow(new RegExp(`r\\.irdb: .*${message}`))
  })

  test('a chain of versions that is too long', () => {
    const path = forged(recordingOf(growing(40)), 'UPDATE versions SET base = nullif(id - 1, 0)')
    expect(() => textAt(path, 39)).toThrow(/r\.irdb: the recording is damaged/)
  })

  test('one that would bring a write-ahead log', () => {
    const path = recordingOf(growing(2))
    sql(path, 'PRAGMA journal_mode = WAL')
    expect(() => textAt(path, 1)).toThrow('write-ahead log')
  })

  test.each([0.01, 0.5, 0.9])('cut to %f of its size', (share) => {
    const path = recordingOf(growing(2))
    truncateSync(path, Math.floor(statSync(path).size * share))
    expect(() => textAt(path, 1)).toThrow(/r\.irdb: the recording is damaged/)
  })
})

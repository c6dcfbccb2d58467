import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fileWith, idle, scratchFolder, sessionAfter, sessionOn } from '../../../testing/session'

/** The what-if, which is step 1, puts `%first` in the place of `%second`. */
async function broken() {
  const session = await sessionAfter(
    `declare i8 @ask()
    define i8 @f() {
      %first = call i8 @ask()
      %second = call i8 @ask()
      %gap = sub i8 %first, %second
      ret i8 %gap
    }
    define i8 @g(i8 %x) {
      ret i8 %x
    }`,
    [],
  )
  const at = { function: 'f', step: 0, rewrite: null }
  await session.replaceUses({ at, target: session.code(at).lineIds[2], replacement: '%first' })
  await idle(session)
  return session
}

test('a refuted step opens side by side, and each side goes back and on to the same end', async () => {
  const session = await broken()
  expect(await session.checkSteps({ function: null })).toBe(true)
  expect(session.verdictMarks({ function: 'f' })).toEqual([{ step: 1, verdict: 'refuted' }])
  await session.accuseStep({ step: 1, function: 'f' })
  await session.openSides()
  const { culprit, partings } = session.inquiry()
  expect(culprit).toMatchObject({ verdict: 'found', step: 1, pass: 'replace', divergence: { what: '%gap' } })

  for (const [side, { value }] of [culprit!.divergence!.before, culprit!.divergence!.after].entries()) {
    const view = session.runView({ side, at: { function: 'f', step: side, rewrite: null }, depth: 1 })!
    expect(view.values.at(-1)).toMatchObject({ id: partings[side]!.id, name: '%gap', text: value.slice(3) })
    for (const move of ['resume', 'reverse', 'resume']) await session.runMove({ side, move })
    expect(session.runState({ side })?.outcome?.value).toBe(value)
  }
  expect(culprit!.divergence!.before.value).not.toBe('i8 0')

  session.run({ keep: 0, passes: [], overrideOptnone: false })
  expect([session.inquiry().culprit, session.runState({ side: 1 })]).toEqual([null, null])
  expect(session.verdictMarks({ function: null })).toEqual([])
})

test('a search marks the step that it finds, and one that is cancelled or overtaken leaves nothing', async () => {
  const session = await broken()
  const cancelled = session.findCulprit({})
  expect(session.errandProgress('search')).not.toBeNull()
  expect(session.status().job).toBeNull()
  session.cancelErrand('search')
  expect([await cancelled, session.inquiry().culprit, session.errandProgress('search')]).toEqual([false, null, null])
  await expect(session.reduce('culprit')).rejects.toThrow('No step has been found')

  expect(await session.findCulprit({ function: 'f' })).toBe(true)
  expect(session.verdictOn({ step: 1, function: null })?.verdict).toBe('refuted')

  const overtaken = session.checkStep({ step: 1, function: null })
  session.run({ keep: 0, passes: ['mem2reg'], overrideOptnone: false })
  expect([await overtaken, session.verdictMarks({ function: null })]).toEqual([false, []])
})

test("a session is closed only once a search by test has put the user's own output back", async () => {
  const home = scratchFolder()
  for (const name of ['XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, home)
  onTestFinished(() => void vi.unstubAllEnvs())
  const input = fileWith('define i32 @f(i32 %x) {\n  %y = mul i32 %x, 8\n  ret i32 %y\n}\n')
  const folder = dirname(input)
  const session = await sessionOn(input)
  await session.recorded.record({ words: ['opt-22', '-passes=instcombine', '-S', input, '-o', 'out.ll'], folder }, [])
  await idle(session)

  void session.verdicts.findCulprit({ test: ['tail', '-f', input] })
  while (!readdirSync(folder).includes('out.ll.irscope-original')) await setImmediate()
  await session.close()
  expect(readdirSync(folder).sort()).toEqual(['input.ll', 'out.ll'])
  expect(readFileSync(join(folder, 'out.ll'), 'utf8')).toContain('shl i32 %x, 3')
})

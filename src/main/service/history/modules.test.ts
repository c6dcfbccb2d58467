import { expect, test } from 'vitest'
import { DEFAULT_DIFF_OPTIONS } from '../../../shared/api/changes'
import { fileWith, idle, sessionOn } from '../../../testing/session'

const moduleText = (id: string, attribute: string, inMain: string) => `; ModuleID = '${id}'
source_filename = "${id}"

define internal i32 @"h\\C3\\A9"(i32 %x) #0 {
  %y = xor i32 %x, 7
  ret i32 %y
}

define i32 @main(i32 %x) {
  %y = ${inMain}
  ret i32 %y
}

attributes #0 = { ${attribute} }
`
const CALL = 'call i32 @"h\\C3\\A9"(i32 %x) #0'
const dump = (title: string, text: string) => `*** IR Dump ${title} ***\n${text}`

async function opened(...dumps: string[]) {
  const session = await sessionOn(fileWith(dumps.join(''), 'the.log'))
  await idle(session)
  expect(session.status().error).toBeNull()
  return session
}

/** Two modules that define the same names, and then the first once more. */
const twoModules = () =>
  opened(
    dump('At Start', moduleText('a', 'nounwind', CALL)),
    dump('At Start', moduleText('b', 'cold', CALL)),
    dump('After ModuleInlinerPass on [module]', moduleText('b', 'cold', 'xor i32 %x, 7')),
    dump('After IPSCCPPass on [module]', moduleText('a', 'nounwind', CALL.replace('%x', '1'))),
  )
const at = (name: string, step: number) => ({ function: name, step, rewrite: null })

test('a link from a later module leads to its own function, and not to a namesake', async () => {
  const session = await twoModules()
  const graph = session.callGraph({ at: at('main#2', 1), focus: null, expanded: [] })
  expect(graph.nodes.map(({ opens }) => opens)).toEqual(['main#2', 'hé#2'])
  for (const from of ['hé#2', '']) {
    const { uses } = session.inspect({ at: at(from, 1), target: '@"h\\C3\\A9"' })!
    expect(uses).toMatchObject([{ function: 'main#2', user: { text: '%y' } }])
  }
  const [created] = await session.life({ at: at('main#2', 2), id: session.code(at('main#2', 2)).lineIds[1] })
  expect(created.inlinedFrom?.function).toBe('hé#2')
})

test('a module that comes back keeps its own attribute groups', async () => {
  const session = await twoModules()
  const sides = { before: { run: 'main', step: 1 }, after: { run: 'main', step: 2 } } as const
  await session.diffModules({ ...sides, options: DEFAULT_DIFF_OPTIONS })
  const { counts, contents } = await session.diff(at('main', 3))
  expect([counts.changed, contents]).toEqual([1, []])
})

test('a function that a log shows late was not made by the first pass that shows it', async () => {
  const session = await opened(
    dump('After SROAPass on f omitted because no change', ''),
    dump('After InstCombinePass on f', 'define i32 @f(i32 %x) {\n  %y = shl i32 %x, 1\n  ret i32 %y\n}\n'),
  )
  expect(await session.overview()).toMatchObject({ inputSize: 2, size: 2, passes: [{ added: 0 }] })
})

test('the overview blames no pass for a function that went at some time before a dump of the module', async () => {
  const define = (name, body = '') => `define internal void @${name}() {\n${body}  ret void\n}\n`
  const session = await opened(
    dump('At Start', `; ModuleID = 'a'\n${define('small')}${define('f', '  call void @small()\n')}`),
    dump('After InlinerPass on (f)', define('f')),
    dump('After DeadArgumentEliminationPass on [module]', `; ModuleID = 'a'\n${define('f')}`),
  )
  const { passes } = await session.overview()
  expect(passes.map(({ pass, removed }) => [pass, removed])).toEqual([
    ['InlinerPass', 1],
    ['unknown', 1],
  ])
})

test("a log opens on the program's own function, though a library's changed first", async () => {
  const changed = (name) => dump(`After DCEPass on ${name}`, `define void @${name}() {\n  ret void\n}\n`)
  const session = await opened(changed('_ZN4core3str5charsE'), changed('mine'), changed('other'))
  expect(session.status().document.firstFunction).toBe('mine')
})

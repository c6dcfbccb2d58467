import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { Cache } from '../../../shared/cache'
import { attempt, compile, tool } from '../../../testing/llvm'
import { bare, definitionsIn, imported, importedFrom, LOOPS_IN_C, passLog, textAt } from '../../../testing/logs'
import { fileWith, scratchFolder } from '../../../testing/session'
import { lifeOf } from '../blame/life'
import { moduleText } from '../history/module-text'
import { textAfter } from '../history/step-text'
import { listSteps } from '../history/step-summaries'
import { finish } from '../work'
import { isLog } from './is-log'

const modules = { 14: compile(LOOPS_IN_C, [], 14), 22: compile(LOOPS_IN_C) }
const saved = (name: string) => readFileSync(join(import.meta.dirname, `cases/${name}.log`), 'latin1')
const changes = (history, all = false) =>
  listSteps(history, { all }).map(({ pass, changed, functions }) => [pass, changed, ...functions])
const wholeText = (history, step = history.read.lastStep()) => finish(moduleText(history.read, step)).toString('latin1')

describe.each([14, 22])('a log of LLVM %i', (version) => {
  const logs = new Cache<string, ReturnType<typeof passLog>>(10)
  const logOf = (...flags: string[]) => logs.get(flags.join(), () => passLog(modules[version], flags, { version }))
  const truth = () => listSteps(imported(logOf('-print-changed', '-print-module-scope').log), { all: true })

  test.each([
    ['-print-after-all'],
    ['-print-before-all'],
    ['-print-before-all -print-after-all'],
    ['-print-changed'],
    ['-print-changed=quiet'],
    ['-print-changed=quiet -print-module-scope'],
  ])('with %s ends in what opt made', (flags) => {
    const { log, output } = logOf(...flags.split(' '))
    const history = imported(log)
    for (const [name, text] of definitionsIn(output)) expect(bare(textAt(history, name))).toBe(bare(text))
    expect(history.names().sort()).toEqual(['even', 'idle', 'odd', 'square', 'sum'])
    expect(history.read.module().notices).toEqual([])
  })

  test.each([['-print-after-all'], ['-print-before-all'], ['-print-before-all -print-after-all']])(
    'with %s says of each step what LLVM says, or that it does not know',
    (flags) => {
      const isStep = ({ pass }) => !/^\(between|^(Verifier|PrintModule)Pass/.test(pass)
      const expected = truth().filter(isStep)
      const found = listSteps(imported(logOf(...flags.split(' ')).log), { all: true }).filter(isStep)
      expect(found.map(({ pass }) => pass)).toEqual(expected.map(({ pass }) => pass))
      const known = found.filter(({ changed }) => changed !== null)
      expect(known.length / found.length).toBeGreaterThan(0.85)
      const wrong = found.filter(({ changed }, index) => changed !== null && changed !== expected[index].changed)
      expect(wrong).toEqual([])
    },
  )

  test('credits each loop to its function, even where the log leaves out the steps around it', () => {
    const loopsOf = (steps) =>
      steps.filter((s) => s.scope === 'loop' && s.changed !== false && s.pass !== 'LoopDeletionPass')
    const expected = loopsOf(truth()).map(({ pass, functions }) => [pass, functions])
    const found = loopsOf(listSteps(imported(logOf('-print-changed=quiet').log), {}))
    expect(expected.length).toBeGreaterThan(5)
    expect(found.map(({ pass, functions }) => [pass, functions])).toEqual(expected)
  })

  test('with module scope gives back each module, byte for byte', () => {
    const { log } = logOf('-print-changed', '-print-module-scope')
    const history = imported(log)
    const dumps = log.split(/^\*\*\* IR .*\n/m).filter(Boolean)
    const steps = [0, ...listSteps(history, {}).map(({ step }) => step)].filter((step) => history.read.isWhole(step))
    expect(steps.map((step) => wholeText(history, step))).toEqual(dumps)
  })
})

test('a dump folder gives what its log gives', () => {
  const folder = scratchFolder()
  const flags = ['-print-before-all', '-print-after-all', '-filter-print-funcs=idle']
  passLog(modules[22], [...flags, `-ir-dump-directory=${folder}`])
  expect(changes(importedFrom(folder), true)).toEqual(changes(imported(passLog(modules[22], flags).log), true))
  expect(() => importedFrom(scratchFolder())).toThrow('holds no dumps')
})

test.each([14, 22])('clang-%i goes on into machine IR', (version) => {
  const args = ['-xc', '-O1', '-c', '-o', '/dev/null', '-mllvm', '-print-after-all', '-']
  const history = imported(
    attempt(`clang-${version}`, args, 'int sum(int *a, int n) { int s = 0; while (n--) s += a[n * 3]; return s; }')
      .stderr,
  )
  const rows = history.timeline('sum')
  const selection = rows.findIndex(({ pass }) => pass.includes('Instruction Selection'))
  expect(rows[selection]).toMatchObject({ changed: true, scope: 'machine' })
  expect(new Set(rows.slice(selection).map(({ form }) => form))).toEqual(new Set(['machine']))
  expect(rows.some(({ pass, scope, changed }) => pass.includes('loop-reduce') && scope === 'loop' && changed)).toBe(
    true,
  )
  expect(textAt(history, 'sum')).toMatch(/^# Machine code for function sum[^]*RET[^]*function sum\.$/)
  expect(history.names()).toEqual(['sum'])
  expect(history.read.module().notices).toEqual([])
})

test('what code generation prints only because of its own state is no change', () => {
  const flags = ['-o', '/dev/null', '-print-before-all', '-print-after-all', '-print-module-scope']
  const module = passLog(compile('int f(int x) { return x * 9; } int g(int x) { return x ? f(x) : 2; }'), [], {
    passes: 'mem2reg',
  }).output
  const history = imported(attempt('llc-22', flags, module).stderr)
  const rows = history.timeline('f')
  const selection = rows.findIndex(({ pass }) => pass.includes('Instruction Selection'))
  expect(new Set(rows.slice(selection).map(({ form }) => form))).toEqual(new Set(['machine']))
  expect(rows.find(({ pass }) => pass.includes('codegenprepare')).scope).toBe('function')
  expect(rows[selection - 1].form).not.toBe('machine')
  const numbering = rows.findIndex(({ pass }) => pass.includes('slotindexes'))
  expect(rows[numbering].changed).toBe(false)
})

test("LLVM 14's old pass manager is read too", () => {
  const { stderr } = attempt(
    'opt-14',
    ['-enable-new-pm=0', '-mem2reg', '-inline', '-print-after-all', '-S'],
    modules[14],
  )
  const history = imported(stderr)
  expect(changes(history)).toContainEqual(['Function Integration/Inlining (inline)', true, 'sum'])
  expect(history.read.module().notices).toEqual([])
})

test('LLVM 16 names a loop by its header, which is no function', () => {
  const history = imported(
    passLog(compile(LOOPS_IN_C, ['-fno-discard-value-names'], 14), ['-print-changed'], { version: 16 }).log,
  )
  expect(history.names().length).toBe(5)
  expect(
    history
      .timeline('sum')
      .filter(({ pass }) => pass === 'LICMPass')
      .map(({ scope }) => scope),
  ).not.toContain('function')
})

test('a shifted number is no change, and a module keeps its own', () => {
  const source = 'void f(float *q) { float unused = *q; }  long g(long *p) { return *p; }'
  const passes = 'no-op-module,function(sroa,dce),no-op-module,function(no-op-function),no-op-module'
  const { log, output } = passLog(passLog(compile(source), [], { passes: 'mem2reg' }).output, ['-print-after-all'], {
    passes,
  })
  const history = imported(log)
  expect(new Set(log.match(/load i64, ptr %0, align 8, !tbaa !\d+/g)).size).toBe(2)
  expect(history.timeline('g').map(({ changed }) => changed)).toEqual([false, null, false, false, false, false, false])
  expect(changes(history).slice(1)).toEqual([
    ['DCEPass', true, 'f'],
    ['NoOpModulePass', null],
  ])
  expect([history.formAt('f', 3), history.formAt('f', 6)]).toEqual(['fragment', 'module'])
  expect(wholeText(history)).toBe(output)
  expect(() => finish(textAfter(history, '2'))).toThrow(/no whole module.*--function/)
  expect(() => finish(textAfter(history, '0', 'g'))).toThrow("'g' has had no dump by step 0")
})

test('the instructions are counted as LLVM counts them', () => {
  const { log, output } = passLog(
    compile(LOOPS_IN_C + 'int f(int x) { switch (x) { case 1: return odd(x); case 7: idle(3); } return even(x); }', [
      '-g',
    ]),
    ['-print-changed'],
  )
  const counts = attempt('opt-22', ['-passes=print<func-properties>', '-disable-output'], output).stderr
  const expected = Array.from(
    counts.matchAll(/function '(\w+)'[^]*?TotalInstructionCount: (\d+)/g),
    ([, name, count]) => [name, Number(count)],
  )
  expect(expected.length).toBe(5)
  expect(
    imported(log)
      .functionRows(expected.map(([name]) => name))
      .map(({ name, size }) => [name, size]),
  ).toEqual(expected)
})

test('addresses leave the text, and are kept beside it', () => {
  const flags = ['-print-changed', '-print-loop-func-scope']
  const { log } = passLog(modules[22], [...flags, '-print-inst-addrs'])
  const history = imported(log)
  const plain = imported(passLog(modules[22], flags).log)
  expect(textAt(history, 'sum')).toBe(textAt(plain, 'sum'))
  expect(plain.timeline('sum').some(({ form }) => form === 'spliced')).toBe(false)
  const last = [...log.matchAll(/^define [^@]*@sum\(.*?^}$/gms)].at(-1)[0]
  const { addresses } = history.read.functionState(history.part('sum'), history.read.lastStep())
  expect(addresses).toEqual(Array.from(last.matchAll(/; (0x\w+)/g), ([, address]) => Number(address)))
})

test('the modules of a build stay apart, whatever is printed between them', () => {
  const files = [1, 2].map((value) =>
    fileWith(compile(`static int f(void) { return ${value}; } int g${value}(void) { return f(); }`), `${value}.ll`),
  )
  const run = (file) =>
    attempt('opt-22', [
      '-S',
      '-passes=no-op-module,cgscc(inline),globaldce,verify',
      '-print-before-all',
      '-print-after-all',
      file,
    ])
  const log = files
    .map((file) => `[1/2] Building ${file}\n${run(file).stderr}${run(file).stdout}a.c:1: warning: x\n  {\n}\n`)
    .join('')
  const history = imported(log.replaceAll('\n', '\r\n'))
  expect(history.read.modules().map(({ name }) => name)).toEqual(files)
  expect(history.names()).toEqual(['g1', 'f', 'g2', 'f#2'])
  expect(textAt(history, 'f#2', history.timeline('f#2')[0].step)).toContain('ret i32 2')
  expect(textAt(history, 'f#2')).toMatch(/^; 'f#2' has had no body since step/)
  expect(tool('opt-22', ['-S'], wholeText(history))).toMatch(/@g2.*\n {2}ret i32 2/)
})

test('a log that is cut anywhere keeps only whole dumps', () => {
  const passes = 'function(mem2reg,loop(loop-rotate)),globalopt'
  const module = compile('int f(int *p, int n) { while (n--) *p++ = 0; return 1; }')
  const { log } = passLog(module, ['-print-changed'], { passes })
  const whole = imported(log)
  const first = log.indexOf('*** IR Dump After')
  for (let length = first; length < log.length; length += 97) {
    const history = imported(log.slice(0, length))
    for (const { step, form } of history.timeline('f')) {
      if (form !== 'stale') expect(textAt(history, 'f', step)).toBe(textAt(whole, 'f', step))
      if (history.read.isWhole(step)) expect(wholeText(history, step)).toBe(wholeText(whole, step))
    }
  }
})

test('loops without a dump of their function are shown by themselves', () => {
  const flags = ['-print-before=loop-rotate', '-print-after=loop-rotate']
  const history = imported(passLog(modules[22], flags, { passes: 'function(mem2reg,loop(loop-rotate))' }).log)
  const row = history.timeline('idle').at(-1)
  expect(row).toMatchObject({ pass: 'LoopRotatePass', changed: true, form: 'loop' })
  expect(textAt(history, 'idle', row.step)).toContain('; Exit blocks')
})

describe('logs that have broken other tools', () => {
  test('odd names', () => {
    const names = ['tally-up', 'cost$usd', 'pick on (a, b) *** {', '\x01say "hi" é', '0', '[module]', '__proto__']
    const history = imported(saved('odd-function-names'))
    expect(changes(history, true)).toEqual(names.map((name) => ['InstSimplifyPass', true, name]))
    expect(new Set(listSteps(history, {}).map(({ scope }) => scope))).toEqual(new Set(['function']))
  })

  test('a deleted loop', () => {
    const history = imported(saved('deleted-loop-llvm14'))
    expect(changes(history)).toEqual([['LoopDeletionPass', true, 'idle']])
    expect(history.read.lastStep()).toBe(8)
  })

  test.each(['header-llvm14', 'header-llvm22'])('%s', (name) => {
    const history = imported(saved(name))
    expect(changes(history)).toEqual([['InstCombinePass', true, 'mix']])
    expect([textAt(history, 'mix', 0), textAt(history, 'mix')].map((text) => /%t = (\w+)/.exec(text)[1])).toEqual([
      'mul',
      'shl',
    ])
  })

  test.each([
    ['no last newline', (log) => log.trimEnd()],
    ['spaces after each line', (log) => log.replaceAll('\n', '  \n')],
    ['a byte-order mark and CRLF', (log) => `\xef\xbb\xbf${log.replaceAll('\n', '\r\n')}`],
  ])('%s', (_, vary) => {
    for (const log of [saved('header-llvm14'), saved('machine-bundles')]) {
      const [varied, original] = [imported(vary(log)), imported(log)]
      expect([changes(varied, true), textAt(varied, 'mix')]).toEqual([changes(original, true), textAt(original, 'mix')])
    }
  })

  test('a cut-off dump', () => {
    const history = imported(saved('warning-then-cut-off'))
    expect(history.timeline('mix').map(({ form }) => form)).toEqual(['missing', 'fragment', 'stale'])
    expect(history.read.module().notices).toEqual([expect.stringContaining('cut off under “*** IR Dump After InstC')])
  })

  test('bundles', () => {
    const history = imported(saved('machine-bundles'))
    expect(textAt(history, 'mix').match(/BUNDLE|End machine code/g).length).toBe(3)
    expect(history.timeline('mix').map(({ size }) => size)).toEqual([0, 5, 8, 7])
  })

  test('a quoted name, no start, and new attributes', () => {
    const history = imported(saved('rustc-print-changed'))
    const [name] = history.names()
    expect(changes(history)).toEqual([
      ['ReassociatePass', null, name],
      ['PostOrderFunctionAttrsPass', true, name],
    ])
  })

  test.each([
    ['only an error', saved('error-only'), /-print-changed[^]*unknown pass name 'no-such-pass'/],
    ['several jobs', saved('interleaved-threads'), /several jobs.*codegen-units=1/],
    ['diffs', passLog(modules[22], ['-print-changed=diff']).log, /rather than =diff/],
    ['times before each line', saved('header-llvm14').replace(/^/gm, '12:00:01 '), /start of each line/],
    ['gzip', gzipSync(saved('header-llvm22')).toString('latin1'), /gzip -dc/],
    ['UTF-16', Buffer.from(`\ufeff${saved('header-llvm22')}`, 'utf16le').toString('latin1'), /UTF-16/],
    ['nothing', '', /no dumps/],
  ])('%s', (_, log, message) => {
    expect(() => imported(log)).toThrow(message)
  })
})

test('a log is told from IR', () => {
  const banner = '@s = constant [32 x i8] c"; *** IR Dump After Foo on f ***"\n'
  const oneDump = `; *** IR Dump After Foo on f ***\ndefine void @f() {\n  ret void\n}\n`
  const kinds = [
    [banner, 'a.ll', false],
    [banner, 'a.txt', false],
    [oneDump, 'a.ll', false],
    [oneDump + oneDump, 'a.ll', true],
    [`warning\n${oneDump}`, 'output', true],
    [saved('error-only'), 'a.log', true],
  ]
  expect(kinds.map(([text, name]) => isLog(fileWith(text, name)))).toEqual(kinds.map((kind) => kind[2]))
  expect(isLog(scratchFolder())).toBe(true)
})

describe.each([14, 22])('with few passes of LLVM %i', (version) => {
  const historyOf = (flags, passes?) => imported(passLog(modules[version], flags, { version, passes }).log)
  const creditsAny = (history) => listSteps(history, {}).some(({ pass, changed }) => changed && !pass.startsWith('('))

  test.each(['-print-after=instcombine', '-print-before=instcombine', '-print-after=gvn,loop-vectorize'])(
    '%s credits no pass with the work of those left out',
    (flag) => {
      const history = historyOf([flag])
      expect(creditsAny(history)).toBe(false)
      expect(history.read.module().notices).toEqual([expect.stringContaining('only chosen passes')])
      const last = history.snapshot({ function: 'sum', step: history.read.lastStep(), rewrite: null })
      const passes = last.ids.order.flatMap((id) => lifeOf(history, 'sum', id).map(({ pass }) => pass))
      expect(passes.filter((pass) => pass !== 'input' && pass !== 'unknown')).toEqual([])
    },
  )

  test.each([
    [['-print-before=instcombine', '-print-after=instcombine'], undefined],
    [['-print-after-all'], 'function(sroa,instcombine,loop(loop-rotate)),globalopt,function(simplifycfg)'],
  ])('%s keeps the credit', (flags, passes) => {
    const history = historyOf(flags, passes)
    expect([creditsAny(history), history.read.module().notices]).toEqual([true, []])
  })
})

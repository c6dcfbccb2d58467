import { execSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { build } from 'vite'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { MISCOMPILES } from '../../testing/miscompiles'
import { sql } from '../../testing/recordings'
import { scratchFolder } from '../../testing/session'
import { readRecording } from '../service/saved'

const SMALL = 'define i32 @f(i32 %x) {\n  %y = mul i32 %x, 8\n  ret i32 %y\n}\n'
const many = (count: number) => Array.from({ length: count }, (_, index) => SMALL.replace('@f', `@f${index}`)).join('')

const bundle = mkdtempSync(join(tmpdir(), 'irscope-cli-'))
const main = join(bundle, 'main.cjs')
const env = { ...process.env, NODE_PATH: resolve('node_modules'), XDG_CONFIG_HOME: bundle, XDG_CACHE_HOME: bundle }
let cwd: string

beforeAll(
  async () => void (await build({ configFile: 'vite.cli.config.ts', logLevel: 'error', build: { outDir: bundle } })),
)
afterAll(() => rmSync(bundle, { recursive: true }))
beforeEach(() => {
  cwd = scratchFolder()
  writeFileSync(join(cwd, 'a.ll'), SMALL)
})

function irscope(line: string, input = '', status = 0) {
  const done = spawnSync(process.execPath, [main, ...line.split(' ')], {
    cwd,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  expect(done.stderr).not.toMatch(/^\s+at /m)
  expect(done.status, done.stderr).toBe(status)
  return done
}

const json = (line: string, input = '', status = 0) => JSON.parse(irscope(`${line} --json`, input, status).stdout)
const read = (name: string) => readFileSync(join(cwd, name), 'utf8')

describe('reading', () => {
  test('print and stats', () => {
    expect(irscope('print -', SMALL.replace(/ +/g, '\t')).stdout).toBe(`\n${SMALL}`)
    expect(irscope('print -', `; comment\n${SMALL}`.replaceAll('\n', '\r')).stdout).toBe(`\n${SMALL}`)
    expect(json('stats a.ll')).toMatchObject({ functions: 1, instructions: 2, uses: 3, opcodes: { mul: 1, ret: 1 } })
  })

  test('verify points at every error', () => {
    const bad = SMALL.replace('mul', 'mull') + 'define i8 @g() {\n  ret void\n}\n'
    const { stdout, stderr } = irscope('verify -', bad, 1)
    expect(stdout).toBe('')
    expect(stderr).toMatch(/<stdin>:2:8: error: .*\n {2}%y = mull i32 %x, 8\n {7}\^\n<stdin>:6:3: error/)
    expect(json('verify -', bad, 1)).toMatchObject({ valid: false, problems: [{ function: 'f' }, { function: 'g' }] })
    expect(irscope('print -', bad, 1).stdout).toContain('%y = mull i32 %x, 8')
    expect(irscope('opt -', bad, 2).stdout).toBe('')
  })

  test('types and gep', () => {
    const text =
      '%S = type { i8, i32 }\ndefine ptr @f(ptr %p) {\n  %q = getelementptr %S, ptr %p, i32 2, i32 1\n  ret ptr %q\n}'
    expect(json('types -', text)).toMatchObject([
      { name: 'S', size: 8, align: 4, fields: [{ offset: 0 }, { type: 'i32', offset: 4 }] },
    ])
    expect(irscope('types -', text).stdout).toContain('3 bytes of padding')
    expect(json('gep - --function f', text)).toMatchObject([{ value: '%q', constantOffset: 20 }])
    expect(irscope('gep - --function f', text).stdout).toContain('= %p + 20')
  })

  test('extract and replace', () => {
    expect(irscope('extract - --function f1', many(3)).stdout).toBe(`\n${SMALL.replace('@f', '@f1')}`)
    expect(irscope('replace a.ll %x -7').stdout).toContain('mul i32 -7, 8')
    expect(irscope('replace a.ll %x %y', '', 2).stderr).toContain('dominate')
  })

  test('source code is told from IR', () => {
    writeFileSync(join(cwd, 'a.c'), 'int f(void) { return 1; }\n')
    writeFileSync(join(cwd, 'ir.c'), SMALL)
    expect(irscope('print a.c', '', 2).stderr).toMatch(/a\.c: this is source code.*irscope record/)
    expect(irscope('print ir.c').stdout).toContain(SMALL)
  })

  test('a closed pipe is no error', async () => {
    writeFileSync(join(cwd, 'many.ll'), many(10_000))
    const child = spawn(process.execPath, [main, 'print', 'many.ll'], { cwd, env })
    child.stdout.once('data', () => child.stdout.destroy())
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')])
    expect([status, stderr]).toEqual([0, []])
  })

  test.each([
    ['print none.ll', 'cannot read none.ll: no such file or directory'],
    ['print .', 'it is a folder'],
    ['prnt a.ll', 'no such file or command'],
    ['gep a.ll --function @f', 'did you mean f?'],
    ['opt a.ll --passes licm', 'mem2reg'],
    ['opt a.ll --what', 'unknown option'],
    ['opt a.ll -o none/b.ll', 'cannot write none/b.ll'],
    ['steps a.ll', 'a.ll: not an irscope recording'],
  ])('%s fails, and says why', (line, message) => {
    expect(irscope(line, '', 2).stderr).toContain(message)
  })
})

describe('recordings', () => {
  test('hold the steps of opt', () => {
    expect(irscope('opt a.ll --passes dce,instcombine-mul -o b.ll --save r.irdb').stdout).toBe('')
    expect(read('b.ll')).toContain('shl i32 %x, 3')
    expect(irscope('show r.irdb --step last').stdout).toBe(read('b.ll'))
    expect(irscope('show r.irdb --step 1 --function f').stdout).toBe(SMALL)
    const step = {
      step: 2,
      pass: 'instcombine-mul',
      changed: true,
      functions: ['f'],
      rewrites: [{ rule: 'power-of-two' }],
    }
    expect(json('steps r.irdb')).toMatchObject([step])
    expect(json('steps r.irdb --all --function f')).toMatchObject([{ pass: 'dce', changed: false }, step])
    expect(irscope('show r.irdb --step 3', '', 2).stderr).toContain('0 to 2')
    expect(irscope('print r.irdb', '', 2).stderr).toContain('this is a recording')
  })

  test('opt says when it skipped a function', () => {
    const text = SMALL.replace(') {', ') noinline optnone {')
    expect(irscope('opt -', text)).toMatchObject({
      stdout: expect.stringContaining('mul'),
      stderr: expect.stringContaining('1 function'),
    })
    expect(irscope('opt - --override-optnone', text)).toMatchObject({
      stdout: expect.stringContaining('shl'),
      stderr: '',
    })
  })

  test('a report is self-contained, and text from the file stays text', () => {
    irscope('opt - --save r.irdb', SMALL.replace('@f', '@"</style><img src=x onerror=alert(1)>"'))
    irscope('report r.irdb -o r.html')
    const page = read('r.html')
    expect(page).toContain('&lt;img src=x onerror')
    expect(page).toContain('power-of-two')
    expect(page).toContain('default-src &#39;none&#39;')
    expect(page).not.toMatch(/<img|<link|(src|href)="[^#]/)
    expect(irscope('report r.irdb -o r.txt', '', 2).stderr).toContain('.html, .md, .json or .pdf')
  })

  test('a dry run tells what a report would hold, and writes nothing', () => {
    irscope('opt - --save r.irdb', SMALL.replaceAll('%y', '%"/home/ada/y"'))
    const line = 'report r.irdb -o r.json --steps 0 --without graphs,command'
    const told = irscope(`${line} --dry-run`).stdout
    expect(told).toMatch(
      /^would write r.json .*\n {2}holds: 1 function, 1 step\n {2}home folders written as ~: \/home\/ada\n/,
    )
    expect(readdirSync(cwd)).not.toContain('r.json')
    expect(irscope(line).stderr).toBe(told.replace('would write', 'irscope: wrote'))
    expect(read('r.json')).not.toContain('ada')
    expect(irscope('report r.irdb -o r.md --keep-home-paths').stderr).toContain('kept: /home/ada')
    expect(read('r.md')).toContain('/home/ada/y')
    irscope('report r.irdb -o r.md')
    writeFileSync(join(cwd, 'mine.md'), 'Run irscope report here.')
    expect(irscope('report r.irdb -o mine.md', '', 2).stderr).toContain('--force')
    expect(irscope('report r.irdb -o r.md --without graph', '', 2).stderr).toContain("no section 'graph'")
  })
})

describe('nothing is lost', () => {
  test('the input is never overwritten, under any name', () => {
    symlinkSync('a.ll', join(cwd, 'soft'))
    linkSync(join(cwd, 'a.ll'), join(cwd, 'hard'))
    for (const line of ['--save a.ll', '-o ./a.ll', '-o soft', '--save hard']) {
      expect(irscope(`opt a.ll --force ${line}`, '', 2).stderr).toContain('is the input')
    }
    expect(read('a.ll')).toBe(SMALL)
  })

  test('a file of another kind needs --force, and keeps its permissions', () => {
    writeFileSync(join(cwd, 'notes'), 'mine', { mode: 0o600 })
    irscope('opt a.ll --save notes', '', 2)
    expect(read('notes')).toBe('mine')
    irscope('opt a.ll --save notes --force')
    expect(statSync(join(cwd, 'notes')).mode & 0o777).toBe(0o600)
    expect(irscope('opt a.ll -o notes', '', 2).stderr).toContain('is a recording')
  })

  test('the result replaces only IR, and a recording none that holds notes or might', () => {
    writeFileSync(join(cwd, 'a.c'), 'int main() {}')
    expect(irscope('opt a.ll -o a.c', '', 2).stderr).toContain('of another kind')
    for (const force of [' --force', '']) irscope(`opt a.ll -o a.c${force}`)

    irscope('opt a.ll --save r.irdb')
    sql(join(cwd, 'r.irdb'), "INSERT INTO notes VALUES (1, 0, 'f', NULL, NULL, 'input', 'mine')")
    for (const line of ['opt a.ll --save r.irdb', 'import a.ll --save r.irdb', 'record --save r.irdb -- opt-22 a.ll']) {
      expect(irscope(line, '', 2).stderr).toContain('r.irdb holds 1 note')
    }
    sql(join(cwd, 'r.irdb'), 'PRAGMA user_version = 99')
    expect(irscope('opt a.ll --save r.irdb', '', 2).stderr).toContain('may hold notes')
    irscope('opt a.ll --save r.irdb --force')
    irscope('steps r.irdb')
  })

  test('a disk that takes no more, or a read-only folder, leaves the old recording and nothing else', () => {
    writeFileSync(join(cwd, 'a.ll'), many(500))
    const opt = 'opt-22 -passes=instcombine -disable-output a.ll'
    execSync(`${opt} -print-changed 2> a.log`, { cwd })
    irscope(`record --save r.irdb -f f0 -- ${opt}`)
    const old = readFileSync(join(cwd, 'r.irdb'))
    const fails = (limit: string[], line: string) => {
      const [program, ...args] = [...limit, process.execPath, main, ...line.split(' ')]
      const { status, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' })
      expect(status, stderr).toBe(2)
      expect(readFileSync(join(cwd, 'r.irdb')).equals(old)).toBe(true)
      expect(readdirSync(cwd).sort()).toEqual(['a.ll', 'a.log', 'r.irdb'])
      return stderr
    }
    const lines = ['opt a.ll --save r.irdb', 'import a.log --save r.irdb', `record --save r.irdb -- ${opt}`]
    for (const line of [...lines, 'fetch r.irdb --all']) {
      expect(fails(['prlimit', `--fsize=${old.length}`], line)).toMatch(/^irscope: r\.irdb: the disk that holds .*\n$/)
    }
    chmodSync(cwd, 0o500)
    const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []
    for (const line of [lines[0], 'fetch r.irdb --all']) {
      expect(fails(asUser, line)).toBe('irscope: cannot write r.irdb: permission denied\n')
    }
    chmodSync(cwd, 0o700)
  })

  /** Resolves once `isUnderWay`. Standard input stays open. */
  async function started(args: string[], isUnderWay: () => boolean) {
    const child = spawn(process.execPath, [main, ...args], { cwd, env: { ...env, TMPDIR: cwd } })
    const exit = once(child, 'exit')
    while (!isUnderWay() && child.exitCode === null) await setTimeout(5)
    return { child, exit }
  }

  test.each(['opt many.ll --save r.irdb', 'import - --save r.irdb', 'record --save r.irdb -- opt-22 -O1 -S'])(
    'Ctrl+C leaves the old recording and nothing else: %s',
    async (line) => {
      irscope('opt a.ll --save r.irdb')
      writeFileSync(join(cwd, 'many.ll'), many(20_000))
      const { child, exit } = await started(line.split(' '), () => readdirSync(cwd).length > 3)
      child.kill('SIGINT')
      expect(await exit).toEqual([2, null])
      expect(irscope('show r.irdb --step 0').stdout).toBe(`\n${SMALL}`)
      expect(readdirSync(cwd).sort()).toEqual(['a.ll', 'many.ll', 'r.irdb'])
    },
  )

  test("a Ctrl+C that comes twice, as through the launcher, still puts the user's own output back", async () => {
    irscope('record --save r.irdb -- opt-22 -passes=instcombine -S a.ll -o out.ll')
    const own = read('out.ll')
    const interruptTwice = 'sh -c "while kill -INT $PPID; do :; done"'
    const { exit } = await started(['culprit', 'r.irdb', '--test', interruptTwice], () => true)
    expect(await exit).toEqual([2, null])
    expect(read('out.ll')).toBe(own)
    expect(readdirSync(cwd)).not.toContain('out.ll.irscope-original')
  })

  test('a damaged cache of what a tool can do is made anew', () => {
    const line = 'record --save r.irdb -- opt-22 -passes=dce -disable-output a.ll'
    irscope(line)
    const caches = readdirSync(join(bundle, 'irscope')).filter((name) => name.startsWith('tool-'))
    expect(caches).not.toEqual([])
    for (const name of caches) writeFileSync(join(bundle, 'irscope', name), '')
    expect(irscope(line).stderr).toBe('')
  })

  test('a kill leaves the old recording, and the next save in that folder clears up', async () => {
    irscope('opt a.ll --save r.irdb')
    writeFileSync(join(cwd, 'many.ll'), many(20_000))
    const { child, exit } = await started(['opt', 'many.ll', '--save', 'r.irdb'], () => readdirSync(cwd).length > 3)
    child.kill('SIGKILL')
    expect(await exit).toEqual([null, 'SIGKILL'])
    expect(irscope('show r.irdb --step 0').stdout).toBe(`\n${SMALL}`)
    irscope('opt a.ll --save s.irdb')
    expect(readdirSync(cwd).sort()).toEqual(['a.ll', 'many.ll', 'r.irdb', 's.irdb'])
  })
})

describe('changes', () => {
  test('diff tells a change by its exit code, for people and as JSON', () => {
    expect(irscope('diff a.ll -', SMALL.replaceAll('%y', '%z')).stdout).toBe('')
    const changed = SMALL.replace('mul', 'mul nsw')
    expect(irscope('diff a.ll - -U0 --color', changed, 1).stdout).toContain('+   %y = mul \x1b[7mnsw\x1b[27m i32 %x, 8')
    expect(json('diff a.ll -', changed, 1).changes).toEqual([
      { kind: 'changed', function: 'f', before: '%y = mul i32 %x, 8', after: '%y = mul nsw i32 %x, 8' },
    ])
    expect(json('diff a.ll - --text', SMALL.replaceAll('%y', '%z'), 1).changes).toHaveLength(2)
    expect(irscope('diff a.ll -', SMALL.replace('mul', 'mull'), 1).stderr).toMatch(/<stdin>:2:8: .*line diff/)
    expect(irscope('diff a.ll', '', 2).stderr).toContain('--step')
  })

  test('diff, blame, search and compare read recordings', () => {
    irscope('opt a.ll --passes dce,instcombine-mul --save r.irdb')
    irscope('opt a.ll --passes dce --save s.irdb')
    irscope('diff r.irdb --step 1')
    expect(json('diff r.irdb --from 0 --step last', '', 1).changes).toMatchObject([{ after: '%y = shl i32 %x, 3' }])
    expect(irscope('blame r.irdb -f f --value %y').stdout).toMatch(/2 +instcombine-mul +changed \(power-of-two\)/)
    expect(json('blame r.irdb -f f --value %x')).toMatchObject([{ step: 0, event: 'created' }])
    expect(irscope('blame r.irdb -f f --value %z', '', 2).stderr).toContain('no value %z')
    expect(json('search r.irdb --opcode shl').hits).toMatchObject([{ step: 2, before: 0, after: 1 }])
    irscope('search s.irdb --opcode shl', '', 1)
    irscope('compare r.irdb r.irdb')
    expect(irscope('compare r.irdb s.irdb -f f', '', 1).stdout).toContain('They part at steps 2 and 0')
  })

  test('over a partly fetched recording, each says what it covered', () => {
    writeFileSync(join(cwd, 'two.ll'), many(2))
    irscope('record --save r.irdb -f f0 -- opt-22 -passes=instcombine -disable-output two.ll')
    expect(irscope('search r.irdb --opcode shl').stderr).toContain('covers 1 of 2 functions')
    expect(irscope('compare r.irdb r.irdb', '', 2).stderr).toContain('covers 1 of 2 functions')
    expect(irscope('diff r.irdb --from 0 --step last -f f1', '', 2).stderr).toContain('what changed is unknown')
    expect(irscope('blame r.irdb -f f1 --value %y').stderr).toContain('not all steps')
  })
})

test('record passes on the streams and the status of its command, and can run it again on what it read', () => {
  const { stdout } = irscope('record --save r.irdb -- opt-22 -S -passes=instcombine,dce', SMALL)
  expect(stdout).toContain('shl i32 %x, 3')
  expect(irscope('show r.irdb --step 1').stdout).toBe(stdout)

  writeFileSync(join(cwd, 'a.c'), 'int f(void) {}')
  const { stderr } = irscope('record --save r.irdb -- clang-22 a.c', '', 1)
  expect(stderr.match(/warning: non-void|undefined reference to `main/g)).toHaveLength(2)
  expect(irscope('record --save a.ll -- opt-22 -O1 a.ll', '', 2).stderr).toContain('the command itself uses a.ll')
})

describe('running', () => {
  const PRINTS = `@text = constant [3 x i8] c"hi\\00"
declare i32 @puts(ptr)
define i32 @main(i32 %argc, ptr %argv) {
  %n = call i32 @puts(ptr @text)
  %r = add i32 %argc, 4
  ret i32 %r
}`

  test('passes on the output and the status, or prints the result of another function', () => {
    expect(irscope('run -', PRINTS, 5)).toMatchObject({ stdout: 'hi\n', stderr: '' })
    expect(json('run -', PRINTS)).toMatchObject({ outcome: 'returned', value: 'i32 5', stdout: 'hi\n', steps: 3 })
    expect(irscope('run a.ll -f f --args i32\t3 --trace')).toMatchObject({
      stdout: 'i32 24\n',
      stderr: '@f: %y = mul i32 %x, 8  ; 24\n@f: ret i32 %y  ; 24\n',
    })
    expect(json('run - --max-steps 2', PRINTS, 2).outcome).toBe('limit')
    expect(irscope('run a.ll -f f', '', 2).stderr).toContain('@f takes 1 argument (i32)')
  })

  test('explains undefined behaviour, back to the flag and the step that has it', () => {
    const text = SMALL.replace('mul', 'mul nsw').replace('define', 'define noundef')
    const { stderr } = irscope('run - -f f --args i32\t1000000000', text, 1)
    expect(stderr).toContain('the result of @f is poison, which noundef rules out\n  stopped at <stdin>:3 in @f')
    expect(stderr).toContain('<stdin>:2 in @f: made here: 1000000000 × 8 does not fit in a signed i32')
    irscope('opt - --save r.irdb', text)
    expect(irscope('run r.irdb', '', 2).stderr).toContain('add --step 0 to run its input')
    expect(irscope('run r.irdb --step last -f f --args i32\t1000000000', '', 1).stderr).toMatch(
      /%y = shl nsw i32 %x, 3\nnsw was already in the input/,
    )
  })
})

describe('check', { timeout: 300_000 }, () => {
  test('two files', () => {
    writeFileSync(join(cwd, 'b.ll'), SMALL.replace('mul i32 %x, 8', 'shl i32 %x, 3'))
    writeFileSync(join(cwd, 'c.ll'), SMALL.replace('8', '9'))
    expect(irscope('check a.ll b.ll --timeout 100').stdout).toMatch(/^proved: /)
    expect(json('check a.ll c.ll -f f --timeout 100', '', 1)).toMatchObject({ verdict: 'refuted', args: 'i32 1' })
    expect(irscope('check a.ll b.ll --step 1', '', 2).stderr).toContain('need a recording')
  })

  test('the steps of a recording', () => {
    const quick = '--no-solver --timeout 100'
    irscope('opt a.ll -p dce,instcombine-mul --save r.irdb')
    const stored = () => readRecording(join(cwd, 'r.irdb'), ({ read }) => read.verdicts.all())
    expect(json(`check r.irdb --step last -f f --rewrite 1 ${quick}`)).toMatchObject({ step: 2, verdict: 'tested' })
    expect(json(`check r.irdb --no-save ${quick}`)).toMatchObject([{ step: 2, pass: 'instcombine-mul', unit: 'f' }])
    expect(stored()).toEqual([])
    expect(irscope(`check r.irdb ${quick}`).stdout).toMatch(
      /^step 2, instcombine-mul on f: tested: .*\n1 step: 1 tested\n$/,
    )
    expect(stored()).toMatchObject([{ step: 2, function: null, verdict: 'tested' }])
    expect(irscope('check r.irdb --step 0', '', 2).stdout).toContain('This is the input')
    expect(irscope('check r.irdb --step 3', '', 2).stderr).toContain('there is no step')
  })
})

test('reduce writes a test and prints a report, and replaces a file only with --force', () => {
  writeFileSync(join(cwd, 'crash.ll'), readFileSync('src/main/service/reduce/cases/indirect-loop.ll'))
  irscope('record --save r.irdb -- opt-19 -passes=loop-simplifycfg -disable-output crash.ll', '', 139)
  expect(irscope('reduce r.irdb -o a.ll', '', 2).stderr).toContain('--force')
  expect(readFileSync(join(cwd, 'a.ll'), 'utf8')).toBe(SMALL)
  expect(irscope('reduce r.irdb -o a.ll --force').stdout).toMatch(/^# `LoopSimplifyCFGPass` crashes/)
  expect(readFileSync(join(cwd, 'a.ll'), 'utf8')).toMatch(/^; RUN: opt-19 -passes=loop-simplifycfg -S %s\n/)
})

test('culprit', () => {
  const { path, passes } = MISCOMPILES.find(({ name }) => name.startsWith('constraint'))
  irscope(`record --save bad.irdb -- opt-22 -disable-output -passes=${passes} ${path}`)
  expect(irscope('culprit bad.irdb --timeout 100', '', 1).stdout).toMatch(
    /^found: step 1, ConstraintEliminationPass on @f/,
  )
  expect(json('culprit bad.irdb -f f --timeout 100', '', 1)).toMatchObject({ verdict: 'found', step: 1, function: 'f' })
  expect(irscope('culprit bad.irdb --args 1', '', 2).stderr).toContain('--args needs --function')
})

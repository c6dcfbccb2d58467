/** The arguments of each command. A command's code loads when it runs, so that small jobs start fast. */
import { Command, CommanderError } from 'commander'
import { messageOf } from '../../shared/message-of'
import { version } from '../../../package.json'
import { clearProgress, Exit, say, tell, write } from './terminal'

const FILE = 'a .ll file, bitcode, or - for standard input'
const RECORDING = 'a recording (.irdb)'
const JSON_OPTION = ['--json', 'write JSON'] as const
const FORCE = ['--force', 'replace a file even if it is of another kind, or holds notes'] as const
const FUNCTION = '-f, --function <name>'
const TRUST = ['--trust', 'run the command of a recording that was made elsewhere'] as const

const repeated = (name: string, names: string[] = []): string[] => [...names, name]

const program = new Command('irscope')
  .description('An offline inspector and debugger for LLVM IR')
  .version(version)
  .configureOutput({
    writeOut: write,
    writeErr: tell,
    outputError: (text) => tell(text.replace(/^error:/, 'irscope:')),
  })
  .exitOverride()
  .helpCommand(true)
  .usage('[file...] | <command> [options]')
  .argument('[file...]', 'files or recordings to open in the window')
  .action(async (files) => (await import('./window')).openWindow(files))

program
  .command('print')
  .description("print a module in LLVM's own layout")
  .argument('<file>', FILE)
  .action(async (file) => (await import('./reading')).print(file))

program
  .command('verify')
  .description('report syntax and verifier errors')
  .argument('<file>', FILE)
  .option(...JSON_OPTION)
  .action(async (file, options) => (await import('./verify')).verify(file, options))

program
  .command('stats')
  .description('count functions, instructions, uses and metadata')
  .argument('<file>', FILE)
  .option(...JSON_OPTION)
  .action(async (file, options) => (await import('./reading')).stats(file, options))

program
  .command('types')
  .description('list the struct types in use, with their layout')
  .argument('<file>', FILE)
  .option('--named', 'only structs that have a name')
  .option(...JSON_OPTION)
  .action(async (file, options) => (await import('./layouts')).types(file, options))

program
  .command('gep')
  .description("explain each of a function's getelementptr instructions")
  .argument('<file>', FILE)
  .requiredOption(FUNCTION, 'the function, without @')
  .option(...JSON_OPTION)
  .action(async (file, options) => (await import('./layouts')).gep(file, options))

program
  .command('extract')
  .description('print a module that holds one function and what it needs')
  .argument('<file>', FILE)
  .requiredOption(FUNCTION, 'the function, without @')
  .action(async (file, options) => (await import('./editing')).extract(file, options))

program
  .command('replace')
  .description('replace all uses of a value, and print the module')
  .argument('<file>', FILE)
  .argument('<old>', 'such as @a or %x')
  .argument('<new>', 'such as @b, %y or 7')
  .option(FUNCTION, 'the function that the locals belong to')
  .action(async (file, old, replacement, options) =>
    (await import('./editing')).replace(file, old, replacement, options),
  )

program
  .command('opt')
  .description('run the built-in passes')
  .argument('<file>', FILE)
  .option('-p, --passes <a,b>', 'the passes to run, in order', 'default')
  .option('-o, --output <file>', 'write the result there')
  .option('--save <recording>', 'record every step there')
  .option('--override-optnone', 'also change functions that are marked optnone')
  .option(...FORCE)
  .action(async (file, options) => (await import('./opt')).opt(file, options))

program
  .command('record')
  .description('run an opt, clang, rustc or llc command, and record its passes')
  .usage('--save <recording> [options] -- <command...>')
  .argument('<command...>', 'the command; or with --compile-commands, a source file')
  .requiredOption('--save <recording>', 'the recording to write')
  .option(FUNCTION, 'dump only this function; may be repeated', repeated)
  .option('--compile-commands <file>', 'take the command from this compile_commands.json')
  .option(...FORCE)
  .action(async (words, options) => (await import('./record')).record(words, options))

program
  .command('fetch')
  .description("add functions' dumps to a recording, by running its command again")
  .argument('<recording>', RECORDING)
  .option(FUNCTION, 'a function; may be repeated', repeated)
  .option('--matching <text>', 'every function whose name holds this')
  .option('--all', 'every function')
  .option('--remarks', 'the remarks, which clang gives only in a run of their own')
  .option(...TRUST)
  .action(async (path, options) => (await import('./record')).fetch(path, options))

program
  .command('import')
  .description('save a pass log, or a folder of dumps, as a recording')
  .argument('<log>', 'what -print-changed or -print-after-all wrote, a dump folder, or - for standard input')
  .requiredOption('--save <recording>', 'the recording to write')
  .option(...FORCE)
  .action(async (path, options) => (await import('./import')).importLog(path, options))

program
  .command('steps')
  .description("list a recording's steps")
  .argument('<recording>', RECORDING)
  .option(FUNCTION, 'only the steps of this function')
  .option('--all', 'also the steps that changed nothing')
  .option(...JSON_OPTION)
  .action(async (path, options) => (await import('./steps')).steps(path, options))

program
  .command('show')
  .description('print the IR after a step')
  .argument('<recording>', RECORDING)
  .requiredOption('-s, --step <n>', "a step's number, or last; 0 is the input")
  .option(FUNCTION, 'only this function')
  .option('--command', 'print the shell command that gives the module, and run nothing')
  .option(...TRUST)
  .action(async (path, options) => (await import('./record')).show(path, options))

const withSwitches = (command: Command): Command =>
  command
    .option('--no-debug-info', 'debug locations, records and types are no change')
    .option('--no-metadata', 'other metadata is no change')
    .option(...JSON_OPTION)

withSwitches(program.command('diff'))
  .description('show what really changed, between two files or in a step')
  .argument('<before>', `${FILE}; or ${RECORDING}`)
  .argument('[after]', 'a second file')
  .option('-s, --step <n>', "a recording's step, or last")
  .option('--from <n>', 'the step to compare with, if not the one before')
  .option(FUNCTION, 'only this function')
  .option('--text', 'a plain line diff')
  .option('-U, --context <lines>', 'unchanged lines around each change (default: 3)')
  .option('--color', 'use colour even if the output is not a terminal')
  .action(async (before, after, options) => (await import('./diff')).diff(before, after, options))

program
  .command('blame')
  .description('show the steps that made, changed, moved and removed an instruction')
  .argument('<recording>', RECORDING)
  .requiredOption(FUNCTION, 'the function, without @')
  .requiredOption('--value <%name>', 'an instruction, a block or an argument')
  .option('-s, --step <n>', 'the step at which it has that name (default: last)')
  .option(...JSON_OPTION)
  .action(async (path, options) => (await import('./blame')).blame(path, options))

program
  .command('search')
  .description('find the steps where some text, an opcode or a callee appears or disappears')
  .argument('<recording>', RECORDING)
  .option('--text <text>', 'any part of a line')
  .option('--opcode <name>', 'such as sdiv')
  .option('--callee <name>', 'a function that is called')
  .option(FUNCTION, 'only in this function')
  .option(...JSON_OPTION)
  .action(async (path, options) => (await import('./blame')).search(path, options))

withSwitches(program.command('compare'))
  .description('align two runs, and find where each function first differs')
  .argument('<first>', RECORDING)
  .argument('<second>', RECORDING)
  .option(FUNCTION, 'show the steps of this function side by side')
  .action(async (first, second, options) => (await import('./compare')).compare(first, second, options))

program
  .command('report')
  .description('write a report as HTML, Markdown, JSON or PDF')
  .argument('<recording>', RECORDING)
  .requiredOption('-o, --output <file>', 'a name that ends in .html, .md, .json or .pdf')
  .option(FUNCTION, 'a function to cover; may be repeated', repeated)
  .option('-s, --steps <list>', 'only these steps, such as 0,7-12,last')
  .option(
    '--without <a,b>',
    'leave out timeline, diffs, rewrites, graphs, layouts, remarks, notes, verdicts or command',
  )
  .option('--keep-home-paths', 'do not write home folders as ~')
  .option('-n, --dry-run', 'say what would go in, and write nothing')
  .option(...FORCE)
  .action(async (path, options) => (await import('./report')).report(path, options))

program
  .command('run')
  .description('interpret a function, and explain poison and undefined behaviour')
  .argument('<file>', FILE)
  .argument('[words...]', 'the command line for main; put -- before it')
  .option(FUNCTION, 'the function to run, if not main')
  .option('--args <list>', `its arguments, such as 'i32 1, ptr c"text\\00"'`)
  .option('--seed <n>', 'chooses what undef and freeze give (default: 0, which gives zeros)')
  .option('--max-steps <n>', 'the most instructions to run (default: 2e9)')
  .option('--max-memory <MiB>', 'the most memory to use (default: 256)')
  .option('--max-depth <n>', 'how deep calls may nest (default: 200000)')
  .option('-s, --step <n>', 'the file is a recording: run its module after this step, or last')
  .option(...TRUST)
  .option('--trace', 'list each instruction and its result on standard error')
  .option(...JSON_OPTION)
  .action(async (file, words, options) => (await import('./run')).run(file, words, options))

program
  .command('check')
  .description('ask whether a function or module refines another, or whether the steps of a recording are right')
  .argument('<file>', `${FILE}; or a recording`)
  .argument('[second]', 'the file that holds the target, if it is another')
  .option(FUNCTION, 'check only this function')
  .option('-s, --step <n>', 'of a recording: check only this step')
  .option('--rewrite <n>', 'of a built-in step: check only this rewrite in the function, from 1')
  .option(...TRUST)
  .option('--no-save', 'leave the recording as it is')
  .option('--source <name>', 'the function before')
  .option('--target <name>', 'the function after')
  .option('--args <list>', 'judge only these arguments')
  .option('--timeout <seconds>', 'the time limit (default: 10, or 2 for each of all steps)')
  .option('--bound <n>', 'how often the solver goes round a loop (default: 8)')
  .option('--no-solver', 'only test')
  .option(...JSON_OPTION)
  .action(async (file, second, options) => (await import('./check')).check(file, second, options))

program
  .command('culprit')
  .description('find the step that broke the program')
  .argument('<recording>', RECORDING)
  .option(FUNCTION, 'the function to run (default: main, and all that is visible outside)')
  .option('--args <list>', 'judge only these arguments')
  .option('--test <command>', "your own test of the compiler's output, or of {}; it exits 0 if that is good")
  .option('--timeout <seconds>', 'the time limit of each check (default: 10)')
  .option(...TRUST)
  .option(...JSON_OPTION)
  .action(async (path, options) => (await import('./culprit')).culprit(path, options))

program
  .command('reduce')
  .description("shrink a recording's miscompilation or crash to a small test, and print a bug report")
  .argument('<recording>', RECORDING)
  .requiredOption('-o, --output <file>', 'the .ll file to write')
  .option('--report <file>', 'write the Markdown report there')
  .option(FUNCTION, 'look for the fault from this function')
  .option('--args <list>', 'and with these arguments')
  .option(...TRUST)
  .option('--force', 'replace files that exist')
  .option(...JSON_OPTION)
  .action(async (path, options) => (await import('./reduce')).reduce(path, options))

// Left to itself, Commander would take the packaged command, which runs on Electron, for an app without a script.
program.parseAsync(process.argv, { from: 'node' }).then(clearProgress, (error: unknown) => {
  if (!(error instanceof CommanderError)) say(messageOf(error))
  else if (error.exitCode === 0) return
  process.exitCode = Exit.Failed
})

// Which Node runs irscope. Shared by the launcher and by set-up, so it must itself run on an old one.
const { join } = require('node:path')

/** SQLite's binding crashes on Node 20, and zstd takes a dictionary from 24.6 on. */
const NEEDED = { major: 24, minor: 6 }
const [major, minor] = process.versions.node.split('.').map(Number)

exports.neededNode = `${NEEDED.major}.${NEEDED.minor}`
exports.nodeIsNewEnough = major > NEEDED.major || (major === NEEDED.major && minor >= NEEDED.minor)
/** Where set-up puts the Node that it fetches. */
exports.fetchedNode = join(__dirname, '..', '.toolchain', 'node', 'bin', 'node')

/** Lets a command take this process's place: it gets the terminal and the signals, and its end is ours. */
exports.handOver = (command, args, env = process.env) => {
  const child = require('node:child_process').spawn(command, args, { stdio: 'inherit', env })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
  child.on('error', (error) => {
    console.error(`irscope: cannot start ${command}: ${error.message}`)
    process.exit(2)
  })
  child.on('exit', (status, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
    process.exitCode = status ?? 2
  })
}

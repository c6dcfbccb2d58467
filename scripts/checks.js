import { build } from './build.js'
import { Failure, run, say, virtualDisplay } from './tools.js'

const command = (line) => () => run(line.split(' '))

const CHECKS = {
  format: command('prettier --check --log-level warn .'),
  lint: command('eslint --max-warnings 0'),
  types: command('tsc'),
  svelte: command('svelte-check --tsconfig tsconfig.web.json --fail-on-warnings'),
  imports: command('depcruise src'),
  unused: command('knip'),
  build,
  unit: command('vitest run'),
  e2e: () => run([...virtualDisplay, 'playwright', 'test']),
}

/** Runs the named checks, or all. It goes on after a failure, so that one run shows all that is wrong. */
export function check(names) {
  const unknown = names.find((name) => !Object.hasOwn(CHECKS, name))
  if (unknown) throw new Failure(`no check is named "${unknown}". There are: ${Object.keys(CHECKS).join(', ')}`)
  const failed = (names.length > 0 ? names : Object.keys(CHECKS)).filter((name) => !passes(name))
  if (failed.length > 0) throw new Failure(`failed: ${failed.join(', ')}`)
}

function passes(name) {
  const start = Date.now()
  try {
    CHECKS[name]()
    say(`${name}: passed in ${Math.round((Date.now() - start) / 1000)} s`)
    return true
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    say(`${name}: ${error.message}`)
    return false
  }
}

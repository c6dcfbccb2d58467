import { spawnSync } from 'node:child_process'

/** Runs one of LLVM's tools on some input. Text is Latin-1 both ways, so that any bytes survive. */
export function attempt(name: string, args: string[], input = ''): { ok: boolean; stdout: string; stderr: string } {
  const { error, status, stdout, stderr } = spawnSync(name, args, { input, encoding: 'latin1', maxBuffer: 2 ** 30 })
  if (status === null && error) throw error
  return { ok: status === 0, stdout, stderr }
}

/** What the tool prints. Throws if it fails. */
export function tool(name: string, args: string[], input = ''): string {
  const { ok, stdout, stderr } = attempt(name, args, input)
  if (!ok) throw new Error(`${name} failed: ${stderr}`)
  return stdout
}

/** C as the front end emits it for `-O2`, before any pass. Pass `-xc++` for C++. */
export function compile(source: string, flags: string[] = [], version = 22): string {
  const unoptimized = ['-O2', '-Xclang', '-disable-llvm-passes', '-w', '-S', '-emit-llvm']
  return tool(`clang-${version}`, ['-xc', ...unoptimized, ...flags, '-o', '-', '-'], source)
}

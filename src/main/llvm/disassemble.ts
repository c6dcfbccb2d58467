import { spawnSync } from 'node:child_process'
import { basename } from 'node:path'
import { findTools } from './tools'

/** The text of a bitcode file, from the first installed `llvm-dis` that reads it. */
export function disassemble(
  bitcode: Buffer,
  maxBytes: number,
  tools = findTools('llvm-dis'),
): { text: Buffer; tool: string } {
  const complaints: string[] = []
  for (const tool of tools) {
    const { status, stdout, stderr, error } = spawnSync(tool, ['-o', '-', '-'], { input: bitcode, maxBuffer: maxBytes })
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOBUFS') {
      throw new Error(`as text, this bitcode is larger than the limit of ${maxBytes} bytes`)
    }
    if (status === 0) return { text: stdout, tool: basename(tool) }
    complaints.push(`${basename(tool)} says: ${stderr?.toString().split('\n')[0] || (error?.message ?? 'nothing')}`)
  }
  if (complaints.length > 0) throw new Error(`no installed llvm-dis can read this bitcode; ${complaints[0]}`)
  throw new Error(
    'this is LLVM bitcode, and reading it needs llvm-dis on the PATH. Install LLVM ("apt install llvm", ' +
      '"brew install llvm"), or make text with -S -emit-llvm',
  )
}

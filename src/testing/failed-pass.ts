import { dirname } from 'node:path'
import { findPasses } from '../main/passes/table'
import { Document } from '../main/service/document'
import { finish } from '../main/service/work'

/** Records an instcombine-mul that throws once it has done its work. No input is known to make a real pass fail. */
export async function saveFailedPass(input: string, path: string, message: string): Promise<void> {
  const document = await Document.open(input, dirname(path))
  const [pass] = findPasses(['instcombine-mul'])
  const run = (...args) => {
    pass.run(...args)
    throw new Error(message)
  }
  finish(document.stages.plan(0, [{ ...pass, run }], false))
  finish(document.saveAs(path))
  document.close()
}

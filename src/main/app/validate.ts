import * as v from 'valibot'

type Handler = (argument: unknown) => unknown

/** Exposes only the declared calls of `handlers`, each behind its schema. */
export function validated<Name extends string>(
  calls: Record<Name, { schema: v.GenericSchema }>,
  handlers: Record<NoInfer<Name>, (argument: never) => unknown>,
): Record<string, Handler> {
  // Without a prototype, `constructor` and its like are not calls.
  const exposed: Record<string, Handler> = Object.create(null)
  for (const name of Object.keys(calls) as Name[]) {
    exposed[name] = (argument) => {
      const { success, output, issues } = v.safeParse(calls[name].schema, argument)
      if (success) return handlers[name](output as never)
      throw new Error(`Bad ${v.getDotPath(issues[0]) ?? 'argument'} for ${name}: ${issues[0].message}`)
    }
  }
  return exposed
}

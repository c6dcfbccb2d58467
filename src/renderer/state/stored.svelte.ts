/** What the page remembers between starts, in its local storage. */
import * as v from 'valibot'

/** `otherwise` stands in for a value that is missing, damaged or of an older shape. */
export function recall<Value>(key: string, schema: v.GenericSchema<unknown, Value>, otherwise: Value): Value {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), localStorage.getItem(key))
  return success ? output : otherwise
}

export const store = (key: string, value: unknown): void => localStorage.setItem(key, JSON.stringify(value))

/** Restores these properties, whose values are strings or booleans, and stores them for as long as the caller lives. */
export function keep<Owner>(owner: Owner, keys: (keyof Owner & string)[]): void {
  for (const key of keys) {
    const sameType = v.custom<Owner[typeof key]>((value) => typeof value === typeof owner[key])
    owner[key] = recall(key, sameType, owner[key])
    $effect(() => store(key, owner[key]))
  }
}

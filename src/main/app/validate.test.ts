import { expect, test } from 'vitest'
import { engineCalls } from '../../shared/api'
import { validated } from './validate'

class Handlers {
  prefix = 'got'
  functions(argument) {
    return [this.prefix, argument]
  }
  open() {}
}

const calls = validated({ functions: engineCalls.functions }, new Handlers())

test('a good argument reaches its handler, without undeclared fields', () => {
  const query = { filter: 'a', offset: 0, limit: 10 }
  expect(calls.functions({ ...query, path: 'other.ll' })).toEqual(['got', query])
})

test('a bad argument is refused, and the field is named', () => {
  expect(() => calls.functions({ filter: '', offset: -1, limit: 10 })).toThrow(/^Bad offset for functions/)
  expect(() => calls.functions('text')).toThrow(/^Bad argument for functions/)
})

test('nothing but the declared calls is exposed', () => {
  for (const name of ['open', 'prefix', 'constructor', 'toString', '__proto__']) expect(calls[name]).toBeUndefined()
})

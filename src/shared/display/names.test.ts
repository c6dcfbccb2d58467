import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../testing/ir'
import { brief, nameIn, spell, splitName } from './names'

test('a name is spelled so that the parser, and nameIn, read it back', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (name) => {
      const module = parse(`declare void ${spell('@', name)}()`)
      expect(module.nameOf(module.globals[0])).toBe(name)
      expect(nameIn(spell('@', name))).toBe(name)
    }),
    { seed: 1 },
  )
})

test.each([
  ['plain', 'plain'],
  ['gnu::operator!=<A*, std::vector<B> >(int)', 'gnu::operator!=<…>'],
  ['__gnu_cxx::operator!=<A, std::vector<B>>', '__gnu_cxx::operator!=<…>'],
  ['S::operator-><std::vector<long long> >()', 'S::operator-><…>'],
  ['S::operator<<=(int)', 'S::operator<<='],
  ['std::make_unique<Book, >()', 'std::make_unique<Book>'],
  ['geometry::cross<int>(geometry::Vector<int, 2> const&)', 'geometry::cross<int>'],
  ['std::vector<int, std::allocator<int> >::operator[](unsigned long) const', 'std::vector<…>::operator[]'],
  ['std::operator<< <std::char_traits<char> >(std::ostream&)', 'std::operator<< <…>'],
  ['(anonymous namespace)::S::operator()(int)', '(anonymous namespace)::S::operator()'],
  ['f(int)::{lambda(char)#1}::operator()(char) const', 'f::{lambda(char)#1}::operator()'],
  [
    '<alloc::vec::Vec<T, alloc::alloc::Global> as core::ops::Drop>::drop',
    '<alloc::vec::Vec<…> as core::ops::Drop>::drop',
  ],
  ['core::ptr::drop_in_place::<alloc::string::String>', 'core::ptr::drop_in_place<…>'],
  ['words::main::{{closure}}', 'words::main::{{closure}}'],
])('%s is %s in brief', (name, short) => expect(brief(name)).toBe(short))

test('overloads differ in their parameters', () => {
  expect(splitName('a::b::f(int, char) const')).toEqual({ scope: 'a::b', base: 'f', parameters: '(int, char)' })
})

// What the headers of libstdc++ leave to its compiled part.
#include <cstdio>
#include <list>
#include <set>
#include <stdexcept>
#include <unordered_set>

struct Left { virtual ~Left() {} };
struct Right { int value = 5; virtual ~Right() {} };
struct Both : Left, Right {};
struct Mine : std::logic_error { using logic_error::logic_error; };

int main() {
  std::set<int> set;
  std::unordered_set<int> hashed;
  std::list<int> list, other;
  for (unsigned state = 1, round = 0; round < 400; round++) {
    int key = (state = state * 1103515245 + 12345) >> 16 & 63;
    if (!set.erase(key)) set.insert(key);
    hashed.insert(key * round);
    if (round % 20 == 0 && !set.empty()) printf("%d-%d ", *set.begin(), *set.rbegin());
  }
  for (int key : std::set<int>(set)) list.push_back(key * 7 % 64);
  while (!set.empty()) set.erase(--set.end());
  set.insert(3);
  list.sort();
  list.reverse();
  list.pop_front();
  list.swap(other);
  for (int key : other) printf("%d ", key);
  printf("%zu %zu %d\n", hashed.size(), list.size(), *set.begin());

  try { throw std::runtime_error("thrown"); } catch (const std::exception &error) { puts(error.what()); }
  try { throw Mine("derived"); } catch (std::logic_error error) { puts(error.what()); }
  try { std::string("ab").at(4); } catch (const std::logic_error &error) { puts(error.what()); }
  Left *volatile both = new Both, *volatile left = new Left;
  printf("%d %d\n", dynamic_cast<Right *>(both)->value, !dynamic_cast<Right *>(left));
  return 7;
}

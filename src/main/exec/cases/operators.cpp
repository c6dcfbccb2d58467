// The forms of new and delete that a program leaves alone call those that it replaces.
#include <cstdio>
#include <cstdlib>
#include <new>

void *operator new(size_t size) {
  printf("new %zu\n", size);
  return malloc(size);
}
void *operator new(size_t size, std::align_val_t align) {
  printf("new %zu aligned to %zu\n", size, size_t(align));
  return aligned_alloc(size_t(align), size);
}
void operator delete(void *block) noexcept {
  puts("delete");
  free(block);
}
void operator delete(void *block, std::align_val_t align) noexcept {
  printf("delete aligned to %zu\n", size_t(align));
  free(block);
}

struct alignas(64) Wide {
  char bytes[128];
};

template <class T> void exercise() {
  T *volatile kept;
  delete (kept = new T);
  delete (kept = new (std::nothrow) T);
  delete[] (kept = new T[2]);
}

int main() {
  exercise<int>();
  exercise<Wide>();
  return 7;
}

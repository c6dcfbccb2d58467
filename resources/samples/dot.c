// The source of dot.log, which holds what LLVM's own passes did to it.
//   clang -O2 -fno-discard-value-names -mllvm -print-changed -S -emit-llvm dot.c -o /dev/null 2> dot.log

int dot(const int *a, const int *b, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

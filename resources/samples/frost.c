// The source of frost.log. The plant grows to 41 mm, but to 50 mm when clang 19.1.7 builds this with -O2.
//   clang-19 -O2 -fno-discard-value-names -mllvm -print-changed -mllvm -print-module-scope \
//     -S -emit-llvm frost.c -o /dev/null 2> frost.log

int printf(const char *, ...);

static int growth_after(int degrees) { return degrees < 0 ? 1 : 10; }

__attribute__((noinline)) int grow(void) {
  int height = 0, yesterday = 0;

  for (int today = -1; today <= 4; today++) {
    if (today != -1) {
      height += growth_after(yesterday);
      printf("%d degrees: %d mm\n", today, height);
    }
    yesterday = today;
  }
  return height;
}

int main(void) {
  printf("The plant is %d mm tall.\n", grow());
  return 0;
}

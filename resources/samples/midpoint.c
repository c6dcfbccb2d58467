// The source of midpoint.ll: a binary search whose midpoint overflows for a large number.
//   clang -O0 -g -fdebug-compilation-dir=. -Xclang -disable-O0-optnone -fno-discard-value-names -fno-ident -S -emit-llvm midpoint.c

int printf(const char *, ...);

static int midpoint(int low, int high) { return (low + high) / 2; }

static int guess(int secret) {
  int low = 0, high = 2000000000, rounds = 0;
  while (low < high) {
    int middle = midpoint(low, high);
    if (middle < secret)
      low = middle + 1;
    else
      high = middle;
    rounds++;
  }
  return rounds;
}

int main(void) {
  printf("%d rounds for 42\n", guess(42));
  printf("%d rounds for 1999999999\n", guess(1999999999));
  return 0;
}

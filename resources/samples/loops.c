// The source of loops.ll: nested loops, early exits and a switch, with debug information.
//   clang -O2 -g -fdebug-compilation-dir=. -Xclang -disable-llvm-passes -fno-discard-value-names -fno-ident -S -emit-llvm loops.c

int treasure(const char *const *rows, int height) {
  int found = 0;
  for (int y = 0; y < height; y++) {
    for (const char *cell = rows[y]; *cell; cell++) {
      switch (*cell) {
      case '$': found += 10; break;
      case '.': found += 1; break;
      case 'X': return -1;
      }
    }
  }
  return found;
}

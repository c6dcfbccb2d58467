// Prints the same here as when it is compiled natively.
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct item { int key; const char *name; };
struct wide { long a, b, c; };
struct bits { unsigned low : 3; int middle : 9; unsigned high : 1; };
typedef int lanes __attribute__((vector_size(16)));

volatile int three = 3;
volatile double third = 1.0 / 3;

static int by_key(const void *a, const void *b) { return ((struct item *)a)->key - ((struct item *)b)->key; }
static void last(void) { puts("at exit"); }
__attribute__((constructor)) static void first(void) { puts("constructed"); }

__attribute__((noinline)) static double total(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double sum = va_arg(again, int);
  while (count--) sum += va_arg(list, int) * va_arg(list, double) + va_arg(list, struct wide).c + va_arg(list, long double);
  va_end(list);
  return sum;
}

static void say(const char *format, ...) {
  char line[12];
  va_list list;
  va_start(list, format);
  printf("%d ", vsnprintf(line, sizeof line, format, list));
  puts(line);
}

static void formats(void) {
  printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|%*d|%hhd|%hu]\n", 42, 42, -42, 42, 42, 7, 0, -4, 1, 300, -1);
  printf("[%x|%#X|%#o|%lu|%lld|%zu|%c|%5.2s|%%|%p]\n", -1, 255, 8, -1L, INT64_MIN, sizeof(long), 'x', "abc", NULL);
  double samples[] = {0, -0.0, 0.5, 2.5, third, 9.9999995, 100000, 999999.5, 1e-5, 123456789e20, 5e-324, INFINITY};
  for (int i = 0; i < 12; i++) printf("%f %.0f %e %g %.10G %08.2f\n", samples[i], samples[i], samples[i], samples[i], samples[i], samples[i]);
  say("%s is %d long", "this", 17);
}

static void strings(void) {
  char *text = strdup("  -0x1fz, tail"), *end, buffer[32];
  printf("%ld\n", strtol(text, &end, 0));
  printf("%s %s %zu %zu\n", end, strstr(text, "ta"), strspn(text, " -"), strcspn(text, ","));
  printf("%d %d %d\n", strcmp(text, "a") < 0, strncmp(text, "  -1", three), memcmp(text, "  .", three) < 0);
  strncpy(buffer, text + 10, 8);
  printf("%s %s %s\n", strcat(buffer, "s"), strrchr(text, ' '), (char *)memchr(text, 'z', 9));
  printf("%ld", strtol("99999999999999999999", 0, 10));
  printf(" %d %g %d\n", errno == ERANGE, strtod("1.5e3x", 0), atoi(text + three));
  for (char *at = text; *at; at++) putchar(isalpha(*at) ? toupper(*at) : isspace(*at) ? '_' : ispunct(*at) ? '.' : *at);
  text = realloc(text, 5000);
  memmove(text + 1, text, 15);
  fprintf(stdout, "%s\n", text);
  free(text);
}

static void numbers(void) {
  long double extended = third;
  __float128 quad = third;
  _Float16 half = third;
  printf("%.25Lg %.25Lg %g\n", extended / three + 1, (long double)((quad / three + 1) * quad - quad), (double)(half * half + three));
  printf("%g %g %g %g %g %ld\n", floor(-third), round(three / 2.0), rint(three - 0.5), fmod(10, three), sqrt(third), lround(-third * 9));
  int exponent;
  printf("%.17g %g %g %.6f", fma(third, three, -1), ldexp(third, three), frexp(third, &exponent), pow(third, sin(third)));
  printf(" %d %d\n", exponent, isnan(third) + 2 * isnormal(third));
  unsigned __int128 big = (unsigned __int128)-three / 1000003;
  int product;
  printf("%lx %lx %d", (long)(big >> 64), (long)big, __builtin_mul_overflow(three, 1 << 30, &product));
  printf(" %d %d %d %x %x\n", __builtin_popcount(-three), __builtin_clz(three), __builtin_ctzl(three * 8), __builtin_bswap32(three), __builtin_rotateright32(three, three));
  lanes v = {1, -2, three, 4};
  v = __builtin_shufflevector(v * v + (v < 2), v, 3, 5, 1, 0);
  printf("%d %d %d\n", __builtin_reduce_add(v), __builtin_reduce_min(v), v[three]);
  atomic_int counter = 5;
  int expected = 8;
  atomic_fetch_add(&counter, three);
  printf("%d", atomic_compare_exchange_strong(&counter, &expected, 1));
  printf(" %d\n", counter);
}

int main(int argc, char **argv) {
  atexit(last);
  formats();
  strings();
  numbers();
  struct item items[three * 7];
  for (int i = 0; i < 21; i++) items[i] = (struct item){i * 8 % 21, i % 2 ? "odd" : "even"};
  qsort(items, 21, sizeof *items, by_key);
  for (int i = 0; i < 21; i++) printf("%d%.1s ", items[i].key, items[i].name);
  puts(((struct item *)bsearch(&(struct item){13}, items, 21, sizeof *items, by_key))->name);
  char fields[] = ",1.5,,2 x", *rest;
  for (char *field = strtok(fields, ", "); field; field = strtok(NULL, ", ")) printf("%g|", strtof(field, NULL));
  printf("%s %d\n", strtok_r(fields + 1, ".", &rest), time(NULL) >= 0);
  struct bits partly;
  partly.middle = -three;
  if (partly.middle < 0) printf("%g\n", total(2, 2, third, (struct wide){1, 2, 3}, 1.5L, 4, 0.5, (struct wide){4, 5, 6}, 2.0L));
  static void *labels[] = {&&even, &&odd};
  goto *labels[three % 2];
even:
  return 1;
odd:
  printf("%d %d\n", *(int *)((uintptr_t)items + three * sizeof *items), argv[argc] == NULL);
  exit(7);
}

/* A program of no interest, in which to bury a fault. It calls the buried code once. */
#include <stdio.h>
#include <string.h>

struct item { int key; short weight; char tag[6]; };

int buried(void);

static struct item table[16];
static unsigned state = 12345;

static unsigned next(void) {
  state = state * 1103515245u + 12345u;
  return state >> 16;
}

static void fill(void) {
  for (int i = 0; i < 16; i++) {
    table[i].key = next() % 100;
    table[i].weight = next() % 7;
    strcpy(table[i].tag, i & 1 ? "odd" : "even");
  }
}

static void sort(void) {
  for (int i = 1; i < 16; i++) {
    struct item moved = table[i];
    int j = i;
    for (; j > 0 && table[j - 1].key > moved.key; j--) table[j] = table[j - 1];
    table[j] = moved;
  }
}

static int find(int key) {
  for (int low = 0, high = 15; low <= high;) {
    int middle = (low + high) / 2;
    if (table[middle].key == key) return middle;
    if (table[middle].key < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

static unsigned hash(const char *text) {
  unsigned sum = 5381;
  while (*text) sum = sum * 33 + *text++;
  return sum;
}

static int gcd(int a, int b) {
  while (b) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static int knapsack(int room) {
  int best[32] = {0};
  for (int i = 0; i < 16; i++)
    for (int left = room; left >= table[i].weight && left > 0; left--) {
      int with = best[left - table[i].weight] + table[i].key;
      if (with > best[left]) best[left] = with;
    }
  return best[room];
}

static int longest_rise(void) {
  int length[16], longest = 0;
  for (int i = 0; i < 16; i++) {
    length[i] = 1;
    for (int j = 0; j < i; j++)
      if (table[j].weight < table[i].weight && length[j] >= length[i]) length[i] = length[j] + 1;
    if (length[i] > longest) longest = length[i];
  }
  return longest;
}

static int primes(void) {
  char crossed[100] = {0};
  int count = 0;
  for (int n = 2; n < 10; n++)
    for (int multiple = n * n; multiple < 100; multiple += n) crossed[multiple] = 1;
  for (int i = 0; i < 16; i++) count += table[i].key > 1 && !crossed[table[i].key];
  return count;
}

int main(void) {
  fill();
  sort();
  unsigned sum = knapsack(20) + longest_rise() + primes();
  for (int i = 0; i < 16; i++) {
    switch (table[i].weight) {
    case 0: sum += hash(table[i].tag); break;
    case 1: sum ^= gcd(table[i].key, 36); break;
    case 2: sum += find(i * 3); break;
    default: sum = sum * 3 + 1;
    }
    if (i == 9) sum += buried();
  }
  printf("%u\n", sum);
  return 0;
}

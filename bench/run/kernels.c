// Each returns 0, and calls nothing that lli's interpreter lacks.
volatile unsigned long long sink;

#if INTEGERS
static char crossed[500000];
static int keys[5000];

static int paths(int across, int down) { return across && down ? paths(across - 1, down) + paths(across, down - 1) : 1; }

int main(void) {
  for (int step = 2; step < 500000; step++)
    if (!crossed[step])
      for (int at = step + step; at < 500000; at += step) crossed[at] = 1;
  for (int at = 0; at < 5000; at++) keys[at] = at * 7919 % 5003;
  for (int end = 4999; end > 0; end--)
    for (int at = 0; at < end; at++)
      if (keys[at] > keys[at + 1]) {
        int larger = keys[at];
        keys[at] = keys[at + 1];
        keys[at + 1] = larger;
      }
  sink = paths(11, 11) + keys[9] + crossed[99];
}
#elif HASHING
int main(void) {
  unsigned long long state = 1, sum = 0;
  for (int round = 0; round < 4000000; round++) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    sum = (sum ^ state) * 0x100000001b3;
  }
  sink = sum;
}
#elif RESTRICTED
typedef double Row[200];
Row left[200], right[200], product[200];

__attribute__((noinline)) void multiply(Row *restrict to, Row *restrict a, Row *restrict b) {
  for (int i = 0; i < 200; i++)
    for (int k = 0; k < 200; k++)
      for (int j = 0; j < 200; j++) to[i][j] += a[i][k] * b[k][j];
}

int main(void) { multiply(product, left, right); }
#else
double left[200][200], right[200][200], product[200][200];

int main(void) {
  for (int i = 0; i < 200; i++)
    for (int j = 0; j < 200; j++) left[i][j] = right[j][i] = i + j * 0.5;
  for (int i = 0; i < 200; i++)
    for (int j = 0; j < 200; j++)
      for (int k = 0; k < 200; k++) product[i][j] += left[i][k] * right[k][j];
}
#endif

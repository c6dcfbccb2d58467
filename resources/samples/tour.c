// The source of tour.ll. Each function gives some of the built-in passes work to do.
//   clang -O2 -Xclang -disable-llvm-passes -fno-discard-value-names -fno-ident -S -emit-llvm tour.c

struct Point { short x, y; };
struct Particle { char kind; double mass; struct Point at; int charge[3]; };
struct Cloud { int count; struct Particle *particles; struct Point centre; };

static int scale(int value, int factor) { return value * factor; }

// mem2reg, inline, early-cse, reassociate and instcombine-mul all change this one.
int weigh(struct Cloud *cloud, int bias) {
  int total = 0;
  for (int i = 0; i < cloud->count; i++) {
    struct Particle *particle = &cloud->particles[i];
    int reach = (particle->at.x + 3) * 5;
    total += scale(particle->charge[1], 8) + 100 + reach + bias - 90;
    if (particle->at.x < 0) total += particle->at.x * 7;
  }
  return total;
}

// Several rules of instcombine-mul.
int products(int x, int y) {
  int rounded = x / y * y;
  int shifted = (1 << (y & 7)) * x;
  return (-x * -y) ^ rounded ^ shifted ^ ((x < 0 ? 3 : y) * 7);
}

void fill(int *values, int count);

// merge-alloca-arrays makes one array of the two.
int histogram(int index) {
  int low[4], high[12];
  fill(low, 4);
  fill(high, 12);
  return low[index & 3] + high[index & 7];
}

// Prints the same here as when it is compiled natively.
extern "C" int printf(const char *, ...);

struct Noisy {
  const char *name;
  ~Noisy() { printf("~%s\n", name); }
};
struct Base {
  int code = 1;
  virtual const char *what() const { return "base"; }
  virtual ~Base() { printf("~Base\n"); }
};
struct Other { long other = 2; };
struct Shared { int shared = 3; };
struct Derived : Base, Other, virtual Shared {
  const char *what() const override { return "derived"; }
};

Noisy global{"global"};
Derived lasting;

__attribute__((noinline)) void fail(int kind) {
  Noisy local{"local"};
  if (kind == 0) throw 42;
  if (kind == 1) throw "text";
  if (kind == 2) throw Derived();
  if (kind == 3) throw &lasting;
  if (kind == 4) throw 1.5;
}

void pass(int kind) {
  try {
    fail(kind);
  } catch (Shared &shared) {
    printf("shared %d\n", shared.shared++);
    throw;
  }
}

int main() {
  for (int kind = 0; kind < 6; kind++) {
    static Noisy once{"once"};
    int *numbers = new int[4]{kind};
    try {
      pass(numbers[0]);
    } catch (int number) {
      printf("int %d\n", number);
    } catch (const char *text) {
      printf("%s\n", text);
    } catch (Other &other) {
      try {
        throw;
      } catch (const Base &base) {
        printf("%ld %s\n", other.other, base.what());
      }
    } catch (const Other *other) {
      printf("pointer %ld\n", other->other);
    } catch (...) {
      printf("anything\n");
    }
    delete[] numbers;
  }
  Base *base = new Derived;
  delete base;
  return 7;
}

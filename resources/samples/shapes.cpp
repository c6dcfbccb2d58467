// The source of shapes.ll: templates, overloads, and a destructor that runs while an exception unwinds.
//   clang++ -O2 -Xclang -disable-llvm-passes -fno-discard-value-names -fno-ident -S -emit-llvm shapes.cpp

namespace geometry {

struct Degenerate {};

struct Lock {
  Lock();
  ~Lock();
};

template <typename T, int N> struct Vector {
  T items[N];
  T operator[](int index) const { return items[index]; }
};

template <typename T> T cross(const Vector<T, 2> &a, const Vector<T, 2> &b) {
  T product = a[0] * b[1] - a[1] * b[0];
  if (product == 0) throw Degenerate();
  return product;
}

double area(const Vector<double, 2> &a, const Vector<double, 2> &b) {
  Lock lock;
  return cross(a, b) / 2;
}

int area(const Vector<int, 2> &a, const Vector<int, 2> &b) {
  try {
    Lock lock;
    return cross(a, b) / 2;
  } catch (Degenerate) {
    return 0;
  }
}

}

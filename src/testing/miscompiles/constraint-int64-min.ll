; An offset that sums to INT64_MIN is negated, so n < 0 is folded to true under n >= 0.
; Like https://github.com/llvm/llvm-project/issues/218569
; Wrong in: 19 22
; Right in: 14
; Passes: constraint-elimination
; Guilty: ConstraintEliminationPass

define i32 @f(i64 %n) noinline {
entry:
  %ok = icmp sge i64 %n, 0
  br i1 %ok, label %bias, label %other
bias:
  %half = add nsw i64 %n, -4611686018427387904
  %low = add nsw i64 %half, -4611686018427387904
  %under = icmp sle i64 %low, 0
  br i1 %under, label %test, label %other
test:
  %neg = icmp slt i64 %n, 0
  %code = select i1 %neg, i32 10, i32 20
  ret i32 %code
other:
  ret i32 30
}

define i32 @main() {
entry:
  %got = call i32 @f(i64 5)
  %bad = icmp ne i32 %got, 20
  %code = zext i1 %bad to i32
  ret i32 %code
}

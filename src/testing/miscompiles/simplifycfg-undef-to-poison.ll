; An undef phi input is replaced by a sibling input that may be poison; undef & 0 is 0 but poison & 0 is poison. A later instcombine hides it again.
; Like https://github.com/llvm/llvm-project/issues/189526
; Wrong in: 14 19 22
; Right in:
; Passes: simplifycfg
; Guilty: SimplifyCFGPass

define i8 @f(i8 %mode, i8 %n) noinline {
entry:
  %dbl = shl nuw i8 %n, 1
  switch i8 %mode, label %unset [
    i8 3, label %scaled
    i8 5, label %fixed
  ]
unset:
  br label %join
scaled:
  br label %join
fixed:
  br label %join
join:
  %v = phi i8 [ undef, %unset ], [ %dbl, %scaled ], [ 40, %fixed ]
  %known = icmp ne i8 %mode, 0
  %keep = sext i1 %known to i8
  %out = and i8 %v, %keep
  ret i8 %out
}

define i32 @main() {
entry:
  %got = call i8 @f(i8 0, i8 200)
  %bad = icmp ne i8 %got, 0
  %code = zext i1 %bad to i32
  ret i32 %code
}

; The wrapped result of sadd.with.overflow is replaced by an earlier "add nsw".
; Like https://github.com/llvm/llvm-project/issues/82884
; Wrong in: 14
; Right in: 19 22
; Passes: gvn
; Guilty: GVNPass

declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)
define i8 @f(i8 %a, i8 %b, i1 %trusted) noinline {
entry:
  %fast = add nsw i8 %a, %b
  %pair = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 %b)
  %wrapped = extractvalue { i8, i1 } %pair, 0
  br i1 %trusted, label %quick, label %careful
quick:
  ret i8 %fast
careful:
  ret i8 %wrapped
}

define i32 @main() {
entry:
  %got = call i8 @f(i8 100, i8 100, i1 false)
  %bad = icmp ne i8 %got, -56
  %code = zext i1 %bad to i32
  ret i32 %code
}

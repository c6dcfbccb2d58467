; The exit value of an srem is computed with the wrong divisor.
; Like https://github.com/llvm/llvm-project/issues/123550
; Wrong in: 19
; Right in: 14 22
; Passes: function(sroa,lower-expect,tailcallelim,loop(indvars),dce,simplifycfg,instsimplify,adce)
; Guilty: IndVarSimplifyPass

define i32 @f() noinline {
entry:
  br label %spin
spin:
  %div = phi i32 [ -201, %entry ], [ %div.next, %spin ]
  %k = phi i32 [ 1, %entry ], [ %k.next, %spin ]
  %left = srem i32 1000, %div
  %k8 = trunc i32 %k to i8
  %m = urem i8 201, %k8
  %m32 = zext i8 %m to i32
  %div.next = sub nsw i32 0, %m32
  %k.next = add nuw nsw i32 %k, 1
  %stop = icmp eq i32 %div.next, 0
  br i1 %stop, label %done, label %spin
done:
  %out = phi i32 [ %left, %spin ]
  ret i32 %out
}

define i32 @main() {
entry:
  %got = call i32 @f()
  %bad = icmp ne i32 %got, 196
  %code = zext i1 %bad to i32
  ret i32 %code
}

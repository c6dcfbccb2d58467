; A select chain is rewritten as a clamp although its outer condition is inverted.
; Like https://github.com/llvm/llvm-project/issues/53252
; Wrong in: 14
; Right in: 19 22
; Passes: function(sroa,lower-expect,tailcallelim,instcombine,dce,simplifycfg,instsimplify,adce)
; Guilty: InstCombinePass

define i32 @f(i32 %level, i32 %floor, i32 %ceil) noinline {
entry:
  %below = icmp slt i32 %level, 0
  %edge = select i1 %below, i32 %floor, i32 %ceil
  %inside = icmp ult i32 %level, 100
  %outside = xor i1 %inside, true
  %out = select i1 %outside, i32 %level, i32 %edge
  ret i32 %out
}

define i32 @main() {
entry:
  %got = call i32 @f(i32 42, i32 3, i32 9)
  %bad = icmp ne i32 %got, 9
  %code = zext i1 %bad to i32
  ret i32 %code
}

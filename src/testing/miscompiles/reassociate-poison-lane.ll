; An existing vector negation with a poison lane is reused where both lanes are needed.
; Like https://github.com/llvm/llvm-project/issues/57683
; Wrong in: 14
; Right in: 19 22
; Passes: reassociate
; Guilty: ReassociatePass

define i32 @f(i32 %x, i32 %y) noinline {
entry:
  %v0 = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %v = insertelement <2 x i32> %v0, i32 %y, i32 1
  %halfneg = sub <2 x i32> <i32 0, i32 poison>, %v
  %lane0 = shufflevector <2 x i32> %halfneg, <2 x i32> %v, <2 x i32> <i32 0, i32 0>
  %rest = sub <2 x i32> <i32 50, i32 50>, %v
  %sum = add <2 x i32> %rest, %lane0
  %out = extractelement <2 x i32> %sum, i32 1
  ret i32 %out
}

define i32 @main() {
entry:
  %got = call i32 @f(i32 3, i32 4)
  %bad = icmp ne i32 %got, 43
  %code = zext i1 %bad to i32
  ret i32 %code
}

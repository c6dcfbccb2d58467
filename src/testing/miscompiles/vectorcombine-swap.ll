; Scalar compares become one vector compare and the operands of a non-commutative op are swapped. lli happens to give false. Needs the X86 target.
; Like https://github.com/llvm/llvm-project/issues/114901
; Wrong in: 14 19
; Right in: 22
; Passes: vector-combine
; Guilty: VectorCombinePass

target triple = "x86_64-unknown-linux-gnu"
define i1 @f(<4 x i32> %v) noinline "target-features"="+avx2" {
entry:
  %hi = extractelement <4 x i32> %v, i32 3
  %lo = extractelement <4 x i32> %v, i32 1
  %lo.big = icmp sgt i32 %lo, 10
  %hi.big = icmp sgt i32 %hi, 40
  %only = ashr i1 %hi.big, %lo.big
  ret i1 %only
}

define i32 @main() {
entry:
  %got = call i1 @f(<4 x i32> <i32 0, i32 0, i32 0, i32 50>)
  %bad = icmp ne i1 %got, true
  %code = zext i1 %bad to i32
  ret i32 %code
}

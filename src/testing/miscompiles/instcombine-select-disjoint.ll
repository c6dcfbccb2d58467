; The select that guarded an "or disjoint" is removed and the flag stays.
; Like https://github.com/llvm/llvm-project/issues/121583
; Wrong in: 19
; Right in: 22
; Passes: instcombine
; Guilty: InstCombinePass

define i8 @f(i8 %a, i8 %b, i8 %want) noinline {
entry:
  %both = and i8 %a, %b
  %either = or disjoint i8 %a, %b
  %keep = xor i8 %want, -1
  %rest = and i8 %either, %keep
  %delta = xor i8 %a, %b
  %hit = icmp eq i8 %delta, %want
  %out = select i1 %hit, i8 %both, i8 %rest
  ret i8 %out
}

define i32 @main() {
entry:
  %got = call i8 @f(i8 6, i8 3, i8 5)
  %bad = icmp ne i8 %got, 2
  %code = zext i1 %bad to i32
  ret i32 %code
}

declare void @g(ptr)
declare void @varying(...)
define void @f(ptr %p, i32 %i) {
  %slot = alloca ptr
  call void @g(ptr zeroext %p) ; error: zeroext needs an integer
  call void (...) @varying(i32 nonnull %i) ; error: nonnull needs a pointer
  call void @g(ptr %p) speculatable ; error: only if its callee is
  call void @g(ptr %p) align 8 ; error: a call cannot have an alignment
  call void @g(ptr inalloca(ptr) %slot) ; error: its alloca must be inalloca too
  call void @g(ptr swifterror %slot) ; error: must be a swifterror alloca or parameter
  call void @g(ptr elementtype(i8) %p) ; error: elementtype is only for
  call void @g(ptr preallocated(i8) %p) ; error: either a "preallocated" bundle or musttail
  call void %p(token none) ; error: only an intrinsic can take token
  %a = call token %p() ; error: only an intrinsic can return token
  call void %p() [ "deopt"(), "deopt"() ] ; error: only one "deopt" bundle
  call void %p() [ "cfguardtarget"() ] ; error: needs 1 operand, not 0
  call void asm "", "r"() ; error: need 1 argument, not 0
  call void asm "", "=r,=r"() ; error: a struct of 2 fields
  %a = call i32 asm "", ""() ; error: must return void
  %a = call i32 asm "", "r,=r"(i32 %i) ; error: must come before any input
  call void asm "", "{"(i32 %i) ; error: is not a constraint
  call void asm "", "*m"(ptr %p) ; error: needs elementtype
  call void asm "", "!i"() ; error: one label constraint for each indirect target
  %b = call i32 asm "", "=r,0,*m,~{memory}"(i32 %i, ptr elementtype(i8) %p)
  ret void
}
define void @tail(ptr %p) {
  musttail call fastcc void @g(ptr %p) ret void ; error: the caller's convention, ccc, not fastcc
  musttail call void %p() ret void ; error: the caller's type void (ptr), not void ()
  musttail call void @g(ptr inreg %p) ret void ; error: plain, not inreg
  musttail call void @g(ptr %p) ; error: followed at once by a ret
  musttail call void @g(ptr %p)
  ret void
}

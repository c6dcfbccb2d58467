%opaque = type opaque
define void @f(ptr %p, i32 %i, ptr swifterror %e) {
  %a = alloca %opaque ; error: what an alloca holds must have a size
  %a = alloca { i32, <vscale x 1 x i32> } ; error: must have a size
  %a = alloca i8, float 1.0 ; error: the count of an alloca must be an integer
  %a = alloca swifterror i8 ; error: must hold a pointer
  %a = alloca x86_amx ; error: cannot hold x86_amx
  %a = alloca target("amdgcn.named.barrier", 0) ; error: cannot be on the stack
  %a = load i8, i32 %i ; error: load needs a pointer as its address, not i32
  %a = load %opaque, ptr %p ; error: must have a size
  store i8 0, i32 %i ; error: store needs a pointer
  %a = load atomic i8, ptr %p release, align 1 ; error: load cannot be release
  %a = load atomic i8, ptr %p acquire ; error: needs an explicit align
  %a = load atomic i24, ptr %p acquire, align 4 ; error: i24 has 24
  store atomic i8 0, ptr %p acquire, align 1 ; error: store cannot be acquire
  store atomic { i8 } undef, ptr %p release, align 1 ; error: not { i8 }
  fence monotonic ; error: fence cannot be monotonic
  %a = cmpxchg ptr %p, i32 0, i64 1 seq_cst seq_cst ; error: of the compared type i32, not i64
  %a = cmpxchg ptr %p, i32 0, i32 1 seq_cst release ; error: the failure ordering
  %a = cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst ; error: needs an integer or a pointer
  %a = atomicrmw add ptr %p, float 1.0 seq_cst ; error: atomicrmw add needs an integer
  %a = atomicrmw fadd ptr %p, i32 1 seq_cst ; error: needs a floating-point value
  %a = atomicrmw fadd ptr %p, <vscale x 2 x half> undef seq_cst ; error: needs a fixed size
  %a = atomicrmw xchg ptr %p, i32 1 unordered ; error: cannot be unordered
  store ptr %e, ptr %p ; error: %e is swifterror
  %b = alloca { <vscale x 1 x i32>, <vscale x 1 x i32> }
  %c = atomicrmw xchg ptr %p, ptr null acquire
  store ptr null, ptr %e
  ret void
}

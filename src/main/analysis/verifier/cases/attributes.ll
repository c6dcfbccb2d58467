%opaque = type opaque
declare void @a(ptr signext) ; error: signext needs an integer, not ptr
declare void @a(i32 nonnull) ; error: nonnull needs a pointer, not i32
declare void @a(i32 nofpclass(nan)) ; error: needs a floating-point value
declare noundef void @a() ; error: noundef needs a value
declare void @a(i32 noinline) ; error: noinline cannot be on a parameter
declare byval(i8) ptr @a() ; error: byval cannot be on a result
declare void @a() nonnull ; error: nonnull cannot be on a function
declare void @a(i8 zeroext signext) ; error: zeroext and signext cannot be combined
declare void @a(ptr byval(i8) inreg) ; error: byval and inreg cannot be combined
declare void @a(ptr byval(%opaque)) ; error: the type of byval must have a size
declare void @a(ptr nest, ptr nest) ; error: only one parameter can be nest
declare i32 @a(i64 returned) ; error: the result's type i32, not i64
declare void @a(i8, i8, ptr sret(i8)) ; error: not on parameter 3
declare i8 @a(ptr sret(i8)) ; error: must return void
declare void @a(ptr inalloca(i8), i8) ; error: inalloca must be on the last parameter
declare void @a(i8 immarg) ; error: only an intrinsic can have a parameter with immarg
declare void @llvm.a(i8 immarg signext) ; error: immarg and signext cannot be combined
declare void @a(i32 range(i8 0, 1)) ; error: a range of i8 cannot describe i32
declare void @a(i8 range(i8 1, 1)) ; error: an empty range
declare void @a(i8 range(i8 0, 256)) ; error: 256 does not fit in i8
declare void @a(ptr initializes((4, 8), (0, 2))) ; error: must rise
declare void @a(ptr captures(none, address)) ; error: cannot combine none
declare void @a(ptr dereferenceable(0)) ; error: one size above 0
declare void @a(ptr writable) memory(read) ; error: to allow writing to argmem
declare void @a() memory(argmem: read, write) ; error: must come first
declare void @a() noinline alwaysinline ; error: cannot be combined
declare void @a() optnone ; error: optnone needs noinline
declare void @a() builtin ; error: builtin can be on a call
declare void @a() jumptable ; error: needs unnamed_addr
declare ptr @a(i32) allocsize(1) ; error: allocsize names parameter 1
declare ptr @a(ptr) allocsize(0) ; error: to be an integer, not ptr
declare ptr @a() allockind("alloc,free") ; error: exactly one of
declare void @a() vscale_range(8, 2) ; error: above its end 2
declare void @a() vscale_range(1, 2, 4) ; error: takes at most 2 arguments
declare void @a() "frame-pointer"="some" ; error: must be all, non-leaf, reserved or none, not "some"
declare void @a() "warn-stack-size"="-1" ; error: must be an unsigned number
declare void @a(token) ; error: only an intrinsic can take token
declare fastcc void @a(...) ; error: cannot take variable arguments
declare amdgpu_kernel i32 @a() ; error: must return void
declare x86_intrcc void @a(ptr) ; error: must be byval
define void @llvm.a() { ret void } ; error: cannot be defined
declare ptr @b(ptr returned nonnull align 8, i32 signext, <2 x float> nofpclass(nan)) noinline optnone allocsize(1)

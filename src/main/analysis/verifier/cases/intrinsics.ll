define void @f(ptr %p, i32 %i, i1 %c, <4 x i32> %v) {
  %a = call i64 @llvm.ctpop.i64(i32 %i) ; error: parameter 1 of @llvm.ctpop.i64 must be i64, not i32
  %a = call i32 @llvm.sqrt.i32(i32 %i) ; error: must be floating-point, not i32
  %a = call i32 @llvm.smax.i32(i32 %i) ; error: takes 2 parameters
  %a = call i32 @llvm.ctlz.i32(i32 %i, i1 %c) ; error: argument 2 must be a number, not %c
  %a = call i8 @llvm.bswap.i8(i8 0) ; error: an even number of bytes
  %a = call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 %i, i32 %i) ; error: must be { i32, i1 }
  %a = call i64 @llvm.vector.reduce.add.v4i32(<4 x i32> %v) ; error: must be i32, not i64
  %a = call i32 @llvm.smul.fix.i32(i32 %i, i32 %i, i32 32) ; error: from 0 to 31, not 32
  %a = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 4) ; error: does not fit in <4 x i32>
  %a = call <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32> %v, i32 3, i32 2) ; error: needs 6 elements
  %a = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <2 x i1> undef, <4 x i32> %v) ; error: must be <4 x i1>
  %a = call ptr @llvm.threadlocal.address.p0(ptr %p) ; error: needs a thread_local global
  %a = call float @llvm.experimental.constrained.sqrt.f32(float 1.0, metadata !"round.up", metadata !"fpexcept.strict") ; error: not a rounding mode
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %p, i32 %i, i1 %c) ; error: argument 4 must be a number
  call void @llvm.prefetch.p0(ptr %p, i32 2, i32 0, i32 0) ; error: from 0 to 1, not 2
  call void @llvm.lifetime.start.p0(ptr %p) ; error: needs an alloca, not %p
  call void @llvm.gcwrite(ptr %p, ptr %p, ptr %p) ; error: needs a gc on @f
  call void (...) @llvm.localescape(ptr %p) ; error: needs allocas, not %p
  call void (i1, ...) @llvm.experimental.guard(i1 %c) ; error: needs a "deopt" bundle
  call void @llvm.assume(i1 true) [ "lucky"(ptr %p) ] ; error: named after an attribute
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ] ; error: a pointer, an alignment
  call void @llvm.unheard(i32 %i) ; error: must be a number
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 8) ]
  %b = call <4 x i32> @llvm.abs.v4i32(<4 x i32> %v, i1 true)
  ret void
}
declare void @llvm.unheard(i32 immarg)
declare void @llvm.localescape(...)
@a = global ptr @llvm.localescape ; error: it has no address
declare void @llvm.experimental.guard(i1, ...)

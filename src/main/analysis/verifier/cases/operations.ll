%opaque = type opaque
define void @f(float %x, i32 %i, ptr %p, <2 x i32> %v, <4 x i1> %m) {
  %a = add float %x, %x ; error: add needs integer operands, not float
  %a = fadd i32 %i, %i ; error: fadd needs floating-point operands, not i32
  %a = fneg i32 %i ; error: fneg needs floating-point operands
  %a = icmp eq float %x, %x ; error: icmp needs integer or pointer operands, not float
  %a = fcmp oeq ptr %p, %p ; error: fcmp needs floating-point operands, not ptr
  %a = select i32 %i, i32 1, i32 2 ; error: select needs a condition of i1
  %a = select i1 true, i32 1, i64 2 ; error: not i32 and i64
  %a = select <4 x i1> %m, <2 x i32> %v, <2 x i32> %v ; error: needs vectors of that length
  %a = select i1 true, token none, token none ; error: cannot choose between tokens
  %a = select fast i1 true, i32 1, i32 2 ; error: fast-math flags need a floating-point result
  %a = extractelement <2 x i32> %v, float %x ; error: needs an integer index
  %a = insertelement <2 x i32> %v, i64 1, i32 0 ; error: must be i32, not i64
  %a = shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v ; error: must be a constant vector, not %v
  %a = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> ; error: from 0 to 3, not 4
  %a = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i64> <i64 0> ; error: fixed vector of i32
  %a = insertvalue { i32 } undef, i64 1, 0 ; error: is i32, not i64
  %a = trunc i32 %i to i64 ; error: cannot trunc i32 to i64: it needs a narrower result
  %a = zext i32 %i to i32 ; error: a wider result
  %a = sext <2 x i32> %v to i64 ; error: two vectors of one length
  %a = fptoui i32 %i to i32 ; error: a source of floating-point type
  %a = inttoptr i32 %i to i64 ; error: a result of pointer type
  %a = ptrtoaddr ptr %p to i32 ; error: as wide as an address, i64
  %a = addrspacecast ptr %p to ptr ; error: different address spaces
  %a = bitcast ptr %p to ptr addrspace(1) ; error: use addrspacecast
  %a = bitcast ptr %p to i64 ; error: pointers on both sides or on neither
  %a = bitcast i32 %i to double ; error: types of one size
  %a = bitcast { i32 } undef to i32 ; error: not structs or arrays
  %a = getelementptr i8, ptr %p, float %x ; error: must be an integer, not float
  %a = getelementptr i8, ptr %p, i32 0, i32 0 ; error: too many indices
  %a = getelementptr { i8 }, ptr %p, i32 0, i32 %i ; error: must be an i32 constant, not i32 %i
  %a = getelementptr { i8 }, ptr %p, i32 0, i64 0 ; error: must be an i32 constant
  %a = getelementptr { i8 }, ptr %p, i32 0, i32 1 ; error: index 1 is outside { i8 }
  %a = getelementptr [2 x i8], ptr %p, <2 x i32> %v, <4 x i1> %m ; error: as many elements as <2 x i32>
  %a = getelementptr %opaque, ptr %p, i32 1 ; error: must have a size, and %opaque has none
  %a = getelementptr { <vscale x 1 x i8> }, ptr %p, i32 0 ; error: a struct of scalable vectors
  store i8 trunc (i8 1 to i8), ptr %p ; error: a narrower result
  store ptr getelementptr (i8, ptr null, i32 0, i32 0), ptr %p ; error: too many indices
  store ptr ptrauth (ptr null, i64 0), ptr %p ; error: the key of ptrauth must be an i32 number
  store ptr dso_local_equivalent @g, ptr %p ; error: needs a function, and @g is not one
  store target("spirv.Image") zeroinitializer, ptr %p ; error: has no zero value
  store ptr @llvm.trap, ptr %p ; error: can only be called
  %b = bitcast <2 x i32> %v to double
  %c = getelementptr { i8, [2 x i8] }, ptr %p, <2 x i32> %v, i32 1, i32 %i
  %d = shufflevector <2 x i32> %v, <2 x i32> poison, <3 x i32> <i32 3, i32 poison, i32 0>
  ret void
}
@g = global i8 0
declare void @llvm.trap()

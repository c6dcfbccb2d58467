; InstCombine of LLVM 14 takes these selects for a clamp, although the outer condition is inverted.
@given = global [3 x i32] [i32 42, i32 3, i32 9]

define internal i32 @buried() alwaysinline {
  %levels = bitcast [3 x i32]* @given to i32*
  %floors = getelementptr i32, i32* %levels, i64 1
  %ceilings = getelementptr i32, i32* %levels, i64 2
  %level = load i32, i32* %levels
  %floor = load i32, i32* %floors
  %ceiling = load i32, i32* %ceilings
  %below = icmp slt i32 %level, 0
  %edge = select i1 %below, i32 %floor, i32 %ceiling
  %inside = icmp ult i32 %level, 100
  %outside = xor i1 %inside, true
  %out = select i1 %outside, i32 %level, i32 %edge
  ret i32 %out
}

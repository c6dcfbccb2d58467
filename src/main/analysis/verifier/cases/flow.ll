declare i32 @g()
define i32 @f(i1 %c, i32 %i) personality ptr @g {
entry:
  %a = add i32 %a, 1 ; error: %a uses itself
  %a = add i32 %later, 1 ; error: %later is used before it is defined
  %later = add i32 %i, 1
  br i1 %c, label %left, label %right
left:
  %l = add i32 %i, 1
  br i1 %c, label %entry, label %left ; error: nothing may branch to %entry
  br i32 %i, label %left, label %left ; error: the condition of br must be i1, not i32
  switch i32 %i, label %left [ i32 1, label %left i32 1, label %left ] ; error: more than one case for 1
  switch i32 %i, label %left [ i64 1, label %left ] ; error: a case must be a constant of type i32
  switch ptr null, label %left [] ; error: switch needs an integer
  indirectbr i32 %i, [] ; error: indirectbr needs a pointer
  ret i64 0 ; error: @f returns i32, not i64
  ret void ; error: @f returns i32, not void
  br i1 %c, label %join, label %join
right:
  %r = invoke i32 @g() to label %join unwind label %pad
pad:
  %exception = landingpad i8 cleanup
  %a = add i32 %r, 1 ; error: %r is used where its invoke may not have returned
  ret i32 0
join:
  %a = phi i32 [ 1, %left ], [ 1, %left ] ; error: no value for the predecessor %right
  %a = phi i32 [ 1, %left ], [ 1, %right ] ; error: must name %left 2 times
  %a = phi i32 [ 1, %left ], [ 2, %left ], [ 1, %right ] ; error: gives both 1 and 2 for %left
  %a = phi i32 [ 1, %left ], [ 1, %left ], [ 1, %pad ] ; error: %pad, which is not a predecessor of %join
  %a = phi i32 [ 1, %left ], [ 1, %left ], [ %l, %right ] ; error: %l does not dominate this use
  %a = phi token [ none, %left ], [ none, %left ], [ none, %right ] ; error: a phi cannot have type token
  %v = phi i32 [ %l, %left ], [ %l, %left ], [ %r, %right ]
  %a = add i32 %l, 1 ; error: %join can be reached without passing its definition in %left
  %a = add i32 %r, 1 ; error: may not have returned
  %w = add i32 %v, %later
  %a = phi i32 [ 1, %left ], [ 1, %left ], [ 1, %right ] ; error: a phi must come before
  store ptr blockaddress(@f, %entry), ptr null ; elsewhere: blockaddress cannot name %entry
  ret i32 %w
dead:
  %self = add i32 %self, %l
  ret i32 %r
  uselistorder i32 %later, { 1, 0 } ; error: its value has 1 use
  uselistorder i32 %i, { 1, 0 }
}
uselistorder ptr @g, { 2, 1, 0 } ; error: its value has 2 uses
uselistorder_bb @g, %left, { 1, 0 } ; error: needs a function with a body
uselistorder_bb @f, %nowhere, { 1, 0 } ; error: no block named %nowhere
uselistorder_bb @f, %join, { 2, 1, 0 }

; LoopSimplifyCFG of LLVM 16 and 19 crashes on a loop with a dead exit that is entered by an indirectbr.
define i32 @dispatch(ptr %next, i32 %n) {
entry:
  %twice = shl i32 %n, 1
  indirectbr ptr %next, [label %halt, label %step]
step:
  %count = phi i32 [ %twice, %entry ], [ %less, %again ]
  %less = add nsw i32 %count, -1
  br i1 true, label %again, label %trap
again:
  indirectbr ptr %next, [label %halt, label %step]
trap:
  ret i32 -1
halt:
  ret i32 %n
}

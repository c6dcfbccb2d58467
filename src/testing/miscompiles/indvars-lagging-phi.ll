; A phi that trails the counter by one trip is taken to be always positive; it is 0 on the second trip.
; Like https://github.com/llvm/llvm-project/issues/126012
; Wrong in: 14 19
; Right in: 22
; Passes: function(sroa,lower-expect,tailcallelim,loop(indvars),dce,simplifycfg,instsimplify,adce)
; Guilty: IndVarSimplifyPass

define i32 @f() noinline {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %prev = phi i32 [ 1, %entry ], [ %i, %latch ]
  %score = phi i32 [ 0, %entry ], [ %score.next, %latch ]
  %first = icmp eq i32 %i, 0
  br i1 %first, label %latch, label %body
body:
  %warm = icmp sgt i32 %prev, 0
  %gain = select i1 %warm, i32 10, i32 1
  %sum = add i32 %score, %gain
  br label %latch
latch:
  %score.next = phi i32 [ %score, %head ], [ %sum, %body ]
  %i.next = add i32 %i, 1
  %stop = icmp eq i32 %i, 4
  br i1 %stop, label %done, label %head
done:
  ret i32 %score.next
}

define i32 @main() {
entry:
  %got = call i32 @f()
  %bad = icmp ne i32 %got, 31
  %code = zext i1 %bad to i32
  ret i32 %code
}

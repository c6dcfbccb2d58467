define void @f(ptr %p, i1 %c) {
  store i8 0, ptr %p, !range !{i8 0, i8 1} ; error: !range cannot be on store
  %a = load i8, ptr %p, !range !{i8 0} ; error: pairs of bounds
  %a = load i8, ptr %p, !range !{i32 0, i32 1} ; error: integers of type i8
  %a = load i8, ptr %p, !range !{i8 1, i8 1} ; error: empty or full
  %a = load i8, ptr %p, !range !{i8 0, i8 2, i8 2, i8 4} ; error: neither overlap nor touch
  %a = load i8, ptr %p, !range !{i8 4, i8 5, i8 0, i8 1} ; error: must rise
  %a = load i8, ptr %p, !nonnull !{} ; error: describes a pointer, not i8
  %a = load ptr, ptr %p, !align !{i64 3} ; error: a power of two
  %a = load ptr, ptr %p, !dereferenceable !{i32 8} ; error: must hold one i64
  %a = fadd float 1.0, 1.0, !fpmath !{float -1.0} ; error: one positive, finite float
  %a = load i8, ptr %p, !noalias !{!"scope"} ; error: an alias scope needs
  %a = load i8, ptr %p, !alias.scope !{!{!"scope", !{}}} ; error: an alias domain needs
  %a = load i8, ptr %p, !annotation !{} ; error: one or more strings
  %a = add i8 0, 0, !tbaa !{!1, !1, i64 0} ; error: !tbaa cannot be on add
  %a = load i8, ptr %p, !tbaa !{!1, !1, i64 0, i64 0, i64 0} ; error: needs 3 or 4 operands
  %a = load i8, ptr %p, !tbaa !{!1, !1, i64 0, i64 2} ; error: must be 0 or 1
  %a = load i8, ptr %p, !tbaa !{!3, !1, i64 4} ; error: does not reach the access type !1
  %a = load i8, ptr %p, !tbaa !{!3, !1, i64 1} ; error: accessed at its start
  %a = select i1 %c, i8 0, i8 1, !prof !{!"branch_weights", i32 1} ; error: needs 2 branch weights, not 1
  %a = add i8 0, 0, !prof !{!"branch_weights", i32 1} ; error: add cannot have branch weights
  %b = load i8, ptr %p, !tbaa !{!3, !2, i64 4}, !range !{i8 -4, i8 -2, i8 0, i8 2}, !noalias !{!{!"scope", !0}}
  ret void
}
declare !prof !{!"function_entry_count", i64 1} void @a() ; error: a declaration cannot have !prof
define void @a() !prof !{!"count", i64 1} { ret void } ; error: needs "function_entry_count"
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}
!4 = !{i32 1, !"flag", i32 1}
!llvm.module.flags = !{!4}
!llvm.ident = !{!9} !9 = !{i32 1} ; error: must hold one string
!llvm.module.flags = !{!9} !9 = !{i32 1} ; error: a behaviour, a name and a value
!llvm.module.flags = !{!9} !9 = !{i32 9, !"a", i32 1} ; error: from 1 to 8, not 9
!llvm.module.flags = !{!9} !9 = !{i32 1, !"flag", i32 2} ; error: "flag" is set twice
!llvm.module.flags = !{!9} !9 = !{i32 7, !"a", !"b"} ; error: needs an integer
!llvm.module.flags = !{!9} !9 = !{i32 5, !"a", i32 1} ; error: needs a list
!llvm.module.flags = !{!9} !9 = !{i32 3, !"a", !{!"flag", i32 2}} ; error: requires "flag" to be 2, not 1

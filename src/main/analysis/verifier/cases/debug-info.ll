define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !3, !DIExpression(), !5) ; warning: must be a DILocalVariable, not !3 (DISubprogram)
  #dbg_value(i32 %x, !6, !DIExpression(DW_OP_swap), !5) ; warning: needs two values to swap
  #dbg_value(i32 %x, !6, !DIExpression(DW_OP_stack_value, DW_OP_deref), !5) ; warning: only a fragment can follow
  #dbg_value(i32 %x, !DILocalVariable(scope: !4), !DIExpression(), !5) ; warning: belongs to !4
  #dbg_value(i32 %x, !6, !DIExpression(DW_OP_plus_uconst, 1), !5)
  call void @llvm.dbg.value(metadata i32 %x, metadata !6, metadata !DIExpression()), !dbg !5 ; error: cannot mix
  %a = add i32 %x, 1, !dbg !DILocation(scope: !4) ; warning: this location is in !4 (DISubprogram), and @f is !3
  %a = add i32 %x, 1, !dbg !DILocation(scope: !1) ; warning: must be a DISubprogram or a lexical block
  %a = add i32 %x, 1, !note !{!5} ; error: only !dbg and !llvm.loop can hold a location
  call void @f(i32 %x) ; warning: this call needs !dbg
  %b = add i32 %x, 1, !dbg !DILocation(scope: !4, inlinedAt: !5)
  ret void, !dbg !5
}
define void @a() !dbg !3 { ret void } ; warning: already describes @f
@a = global i8 0, !dbg !3 ; warning: must be a DIGlobalVariableExpression
declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "g", spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "x", scope: !3)
!9 = !DILocation(scope: null) ; error: needs a DISubprogram or a lexical block as its scope
!9 = !DICompileUnit(language: DW_LANG_C99, file: !1) ; error: must be distinct
!9 = !DIBasicType(encoding: DW_ATE_lucky) ; error: DW_ATE_lucky is not a keyword
!9 = !DISubrange(count: -2) ; error: cannot be below -1
!kept = !{!9} !9 = !DIBasicType(tag: DW_TAG_member) ; error: cannot have the tag DW_TAG_member
!kept = !{!9} !9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !1) ; error: must be a type, not !1 (DIFile)
!kept = !{!9} !9 = !DICompositeType(tag: DW_TAG_union_type, rank: 1) ; error: rank is only for the tag DW_TAG_array_type
!kept = !{!9} !9 = !DISubroutineType(types: !{!1}) ; error: each of the types
!kept = !{!9} !9 = !DISubrange(count: 1, upperBound: 1) ; error: a count or an upperBound, not both
!kept = !{!9} !9 = !DIModule(scope: null, name: "") ; error: needs a name
!kept = !{!9} !9 = !DILexicalBlock(scope: !DISubprogram(isDefinition: false)) ; error: must be a definition
!kept = !{!9} !9 = !DIFile(filename: "", directory: "", checksumkind: CSK_MD5, checksum: "0") ; error: 32 hexadecimal digits
!kept = !{!9} !9 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1) ; error: must be listed in !llvm.dbg.cu

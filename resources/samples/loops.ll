; ModuleID = 'loops.c'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @treasure(ptr noundef %rows, i32 noundef %height) #0 !dbg !12 {
entry:
  %retval = alloca i32, align 4
  %rows.addr = alloca ptr, align 8
  %height.addr = alloca i32, align 4
  %found = alloca i32, align 4
  %y = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %cell = alloca ptr, align 8
  store ptr %rows, ptr %rows.addr, align 8, !tbaa !31
    #dbg_declare(ptr %rows.addr, !22, !DIExpression(), !35)
  store i32 %height, ptr %height.addr, align 4, !tbaa !8
    #dbg_declare(ptr %height.addr, !23, !DIExpression(), !36)
  call void @llvm.lifetime.start.p0(ptr %found) #2, !dbg !37
    #dbg_declare(ptr %found, !24, !DIExpression(), !38)
  store i32 0, ptr %found, align 4, !dbg !39, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %y) #2, !dbg !40
    #dbg_declare(ptr %y, !25, !DIExpression(), !41)
  store i32 0, ptr %y, align 4, !dbg !42, !tbaa !8
  br label %for.cond, !dbg !40

for.cond:                                         ; preds = %for.inc7, %entry
  %0 = load i32, ptr %y, align 4, !dbg !43, !tbaa !8
  %1 = load i32, ptr %height.addr, align 4, !dbg !44, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !45
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !46

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  br label %cleanup8, !dbg !47

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %cell) #2, !dbg !48
    #dbg_declare(ptr %cell, !27, !DIExpression(), !49)
  %2 = load ptr, ptr %rows.addr, align 8, !dbg !50, !tbaa !31
  %3 = load i32, ptr %y, align 4, !dbg !51, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !50
  %arrayidx = getelementptr inbounds ptr, ptr %2, i64 %idxprom, !dbg !50
  %4 = load ptr, ptr %arrayidx, align 8, !dbg !52, !tbaa !53
  store ptr %4, ptr %cell, align 8, !dbg !55, !tbaa !53
  br label %for.cond1, !dbg !48

for.cond1:                                        ; preds = %for.inc, %for.body
  %5 = load ptr, ptr %cell, align 8, !dbg !56, !tbaa !53
  %6 = load i8, ptr %5, align 1, !dbg !58, !tbaa !59
  %tobool = icmp ne i8 %6, 0, !dbg !60
  br i1 %tobool, label %for.body3, label %for.cond.cleanup2, !dbg !61

for.cond.cleanup2:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  br label %cleanup, !dbg !62

for.body3:                                        ; preds = %for.cond1
  %7 = load ptr, ptr %cell, align 8, !dbg !63, !tbaa !53
  %8 = load i8, ptr %7, align 1, !dbg !65, !tbaa !59
  %conv = sext i8 %8 to i32, !dbg !66
  switch i32 %conv, label %sw.epilog [
    i32 36, label %sw.bb
    i32 46, label %sw.bb4
    i32 88, label %sw.bb6
  ], !dbg !67

sw.bb:                                            ; preds = %for.body3
  %9 = load i32, ptr %found, align 4, !dbg !68, !tbaa !8
  %add = add nsw i32 %9, 10, !dbg !70
  store i32 %add, ptr %found, align 4, !dbg !71, !tbaa !8
  br label %sw.epilog, !dbg !72

sw.bb4:                                           ; preds = %for.body3
  %10 = load i32, ptr %found, align 4, !dbg !73, !tbaa !8
  %add5 = add nsw i32 %10, 1, !dbg !74
  store i32 %add5, ptr %found, align 4, !dbg !75, !tbaa !8
  br label %sw.epilog, !dbg !76

sw.bb6:                                           ; preds = %for.body3
  store i32 -1, ptr %retval, align 4, !dbg !77
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup, !dbg !77

sw.epilog:                                        ; preds = %for.body3, %sw.bb4, %sw.bb
  br label %for.inc, !dbg !78

for.inc:                                          ; preds = %sw.epilog
  %11 = load ptr, ptr %cell, align 8, !dbg !79, !tbaa !53
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %11, i32 1, !dbg !80
  store ptr %incdec.ptr, ptr %cell, align 8, !dbg !81, !tbaa !53
  br label %for.cond1, !dbg !82, !llvm.loop !83

cleanup:                                          ; preds = %sw.bb6, %for.cond.cleanup2
  call void @llvm.lifetime.end.p0(ptr %cell) #2, !dbg !82
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 4
  switch i32 %cleanup.dest, label %cleanup8 [
    i32 5, label %for.end
  ]

for.end:                                          ; preds = %cleanup
  br label %for.inc7, !dbg !86

for.inc7:                                         ; preds = %for.end
  %12 = load i32, ptr %y, align 4, !dbg !87, !tbaa !8
  %inc = add nsw i32 %12, 1, !dbg !88
  store i32 %inc, ptr %y, align 4, !dbg !89, !tbaa !8
  br label %for.cond, !dbg !90, !llvm.loop !91

cleanup8:                                         ; preds = %cleanup, %for.cond.cleanup
  call void @llvm.lifetime.end.p0(ptr %y) #2, !dbg !90
  %cleanup.dest9 = load i32, ptr %cleanup.dest.slot, align 4
  switch i32 %cleanup.dest9, label %cleanup11 [
    i32 2, label %for.end10
  ]

for.end10:                                        ; preds = %cleanup8
  %13 = load i32, ptr %found, align 4, !dbg !93, !tbaa !8
  store i32 %13, ptr %retval, align 4, !dbg !94
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup11, !dbg !94

cleanup11:                                        ; preds = %for.end10, %cleanup8
  call void @llvm.lifetime.end.p0(ptr %found) #2, !dbg !95
  %14 = load i32, ptr %retval, align 4, !dbg !96
  ret i32 %14, !dbg !97
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loops.c", directory: ".", checksumkind: CSK_MD5, checksum: "ca21f143cfbee8fe2c164954e144286a")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "treasure", scope: !1, file: !1, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !21, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{!15, !16, !15}
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!21 = !{!22, !23, !24, !25, !27}
!22 = !DILocalVariable(name: "rows", arg: 1, scope: !12, file: !1, line: 4, type: !16)
!23 = !DILocalVariable(name: "height", arg: 2, scope: !12, file: !1, line: 4, type: !15)
!24 = !DILocalVariable(name: "found", scope: !12, file: !1, line: 5, type: !15)
!25 = !DILocalVariable(name: "y", scope: !26, file: !1, line: 6, type: !15)
!26 = distinct !DILexicalBlock(scope: !12, file: !1, line: 6, column: 3)
!27 = !DILocalVariable(name: "cell", scope: !28, file: !1, line: 7, type: !18)
!28 = distinct !DILexicalBlock(scope: !29, file: !1, line: 7, column: 5)
!29 = distinct !DILexicalBlock(scope: !30, file: !1, line: 6, column: 36)
!30 = distinct !DILexicalBlock(scope: !26, file: !1, line: 6, column: 3)
!31 = !{!32, !32, i64 0}
!32 = !{!"p2 omnipotent char", !33, i64 0}
!33 = !{!"any p2 pointer", !34, i64 0}
!34 = !{!"any pointer", !10, i64 0}
!35 = !DILocation(line: 4, column: 33, scope: !12)
!36 = !DILocation(line: 4, column: 43, scope: !12)
!37 = !DILocation(line: 5, column: 3, scope: !12)
!38 = !DILocation(line: 5, column: 7, scope: !12)
!39 = !DILocation(line: 5, column: 7, scope: !12, atomGroup: 1, atomRank: 1)
!40 = !DILocation(line: 6, column: 8, scope: !26)
!41 = !DILocation(line: 6, column: 12, scope: !26)
!42 = !DILocation(line: 6, column: 12, scope: !26, atomGroup: 2, atomRank: 1)
!43 = !DILocation(line: 6, column: 19, scope: !30)
!44 = !DILocation(line: 6, column: 23, scope: !30)
!45 = !DILocation(line: 6, column: 21, scope: !30, atomGroup: 3, atomRank: 1)
!46 = !DILocation(line: 6, column: 3, scope: !26, atomGroup: 4, atomRank: 1)
!47 = !DILocation(line: 6, column: 3, scope: !26)
!48 = !DILocation(line: 7, column: 10, scope: !28)
!49 = !DILocation(line: 7, column: 22, scope: !28)
!50 = !DILocation(line: 7, column: 29, scope: !28)
!51 = !DILocation(line: 7, column: 34, scope: !28)
!52 = !DILocation(line: 7, column: 29, scope: !28, atomGroup: 5, atomRank: 2)
!53 = !{!54, !54, i64 0}
!54 = !{!"p1 omnipotent char", !34, i64 0}
!55 = !DILocation(line: 7, column: 22, scope: !28, atomGroup: 5, atomRank: 1)
!56 = !DILocation(line: 7, column: 39, scope: !57)
!57 = distinct !DILexicalBlock(scope: !28, file: !1, line: 7, column: 5)
!58 = !DILocation(line: 7, column: 38, scope: !57)
!59 = !{!10, !10, i64 0}
!60 = !DILocation(line: 7, column: 5, scope: !28, atomGroup: 6, atomRank: 1)
!61 = !DILocation(line: 7, column: 5, scope: !28, atomGroup: 7, atomRank: 1)
!62 = !DILocation(line: 7, column: 5, scope: !28)
!63 = !DILocation(line: 8, column: 16, scope: !64)
!64 = distinct !DILexicalBlock(scope: !57, file: !1, line: 7, column: 53)
!65 = !DILocation(line: 8, column: 15, scope: !64, atomGroup: 8, atomRank: 3)
!66 = !DILocation(line: 8, column: 15, scope: !64, atomGroup: 8, atomRank: 2)
!67 = !DILocation(line: 8, column: 7, scope: !64, atomGroup: 8, atomRank: 1)
!68 = !DILocation(line: 9, column: 23, scope: !69)
!69 = distinct !DILexicalBlock(scope: !64, file: !1, line: 8, column: 22)
!70 = !DILocation(line: 9, column: 23, scope: !69, atomGroup: 9, atomRank: 2)
!71 = !DILocation(line: 9, column: 23, scope: !69, atomGroup: 9, atomRank: 1)
!72 = !DILocation(line: 9, column: 30, scope: !69, atomGroup: 10, atomRank: 1)
!73 = !DILocation(line: 10, column: 23, scope: !69)
!74 = !DILocation(line: 10, column: 23, scope: !69, atomGroup: 11, atomRank: 2)
!75 = !DILocation(line: 10, column: 23, scope: !69, atomGroup: 11, atomRank: 1)
!76 = !DILocation(line: 10, column: 29, scope: !69, atomGroup: 12, atomRank: 1)
!77 = !DILocation(line: 11, column: 17, scope: !69, atomGroup: 13, atomRank: 1)
!78 = !DILocation(line: 13, column: 5, scope: !64, atomGroup: 15, atomRank: 1)
!79 = !DILocation(line: 7, column: 49, scope: !57)
!80 = !DILocation(line: 7, column: 49, scope: !57, atomGroup: 14, atomRank: 2)
!81 = !DILocation(line: 7, column: 49, scope: !57, atomGroup: 14, atomRank: 1)
!82 = !DILocation(line: 7, column: 5, scope: !57)
!83 = distinct !{!83, !62, !84, !85}
!84 = !DILocation(line: 13, column: 5, scope: !28)
!85 = !{!"llvm.loop.mustprogress"}
!86 = !DILocation(line: 14, column: 3, scope: !29, atomGroup: 17, atomRank: 1)
!87 = !DILocation(line: 6, column: 32, scope: !30)
!88 = !DILocation(line: 6, column: 32, scope: !30, atomGroup: 16, atomRank: 2)
!89 = !DILocation(line: 6, column: 32, scope: !30, atomGroup: 16, atomRank: 1)
!90 = !DILocation(line: 6, column: 3, scope: !30)
!91 = distinct !{!91, !47, !92, !85}
!92 = !DILocation(line: 14, column: 3, scope: !26)
!93 = !DILocation(line: 15, column: 10, scope: !12, atomGroup: 18, atomRank: 2)
!94 = !DILocation(line: 15, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!95 = !DILocation(line: 16, column: 1, scope: !12)
!96 = !DILocation(line: 16, column: 1, scope: !12, atomGroup: 19, atomRank: 2)
!97 = !DILocation(line: 16, column: 1, scope: !12, atomGroup: 19, atomRank: 1)

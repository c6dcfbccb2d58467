; ModuleID = 'midpoint.c'
source_filename = "midpoint.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@.str = private unnamed_addr constant [18 x i8] c"%d rounds for 42\0A\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [26 x i8] c"%d rounds for 1999999999\0A\00", align 1, !dbg !7

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @main() #0 !dbg !21 {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  %call = call i32 @guess(i32 noundef 42), !dbg !25
  %call1 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %call), !dbg !26
  %call2 = call i32 @guess(i32 noundef 1999999999), !dbg !27
  %call3 = call i32 (ptr, ...) @printf(ptr noundef @.str.1, i32 noundef %call2), !dbg !28
  ret i32 0, !dbg !29
}

declare i32 @printf(ptr noundef, ...) #1

; Function Attrs: noinline nounwind uwtable
define internal i32 @guess(i32 noundef %secret) #0 !dbg !30 {
entry:
  %secret.addr = alloca i32, align 4
  %low = alloca i32, align 4
  %high = alloca i32, align 4
  %rounds = alloca i32, align 4
  %middle = alloca i32, align 4
  store i32 %secret, ptr %secret.addr, align 4
    #dbg_declare(ptr %secret.addr, !34, !DIExpression(), !35)
    #dbg_declare(ptr %low, !36, !DIExpression(), !37)
  store i32 0, ptr %low, align 4, !dbg !37
    #dbg_declare(ptr %high, !38, !DIExpression(), !39)
  store i32 2000000000, ptr %high, align 4, !dbg !39
    #dbg_declare(ptr %rounds, !40, !DIExpression(), !41)
  store i32 0, ptr %rounds, align 4, !dbg !41
  br label %while.cond, !dbg !42

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i32, ptr %low, align 4, !dbg !43
  %1 = load i32, ptr %high, align 4, !dbg !44
  %cmp = icmp slt i32 %0, %1, !dbg !45
  br i1 %cmp, label %while.body, label %while.end, !dbg !42

while.body:                                       ; preds = %while.cond
    #dbg_declare(ptr %middle, !46, !DIExpression(), !48)
  %2 = load i32, ptr %low, align 4, !dbg !49
  %3 = load i32, ptr %high, align 4, !dbg !50
  %call = call i32 @midpoint(i32 noundef %2, i32 noundef %3), !dbg !51
  store i32 %call, ptr %middle, align 4, !dbg !48
  %4 = load i32, ptr %middle, align 4, !dbg !52
  %5 = load i32, ptr %secret.addr, align 4, !dbg !54
  %cmp1 = icmp slt i32 %4, %5, !dbg !55
  br i1 %cmp1, label %if.then, label %if.else, !dbg !55

if.then:                                          ; preds = %while.body
  %6 = load i32, ptr %middle, align 4, !dbg !56
  %add = add nsw i32 %6, 1, !dbg !57
  store i32 %add, ptr %low, align 4, !dbg !58
  br label %if.end, !dbg !59

if.else:                                          ; preds = %while.body
  %7 = load i32, ptr %middle, align 4, !dbg !60
  store i32 %7, ptr %high, align 4, !dbg !61
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %8 = load i32, ptr %rounds, align 4, !dbg !62
  %inc = add nsw i32 %8, 1, !dbg !62
  store i32 %inc, ptr %rounds, align 4, !dbg !62
  br label %while.cond, !dbg !42, !llvm.loop !63

while.end:                                        ; preds = %while.cond
  %9 = load i32, ptr %rounds, align 4, !dbg !66
  ret i32 %9, !dbg !67
}

; Function Attrs: noinline nounwind uwtable
define internal i32 @midpoint(i32 noundef %low, i32 noundef %high) #0 !dbg !68 {
entry:
  %low.addr = alloca i32, align 4
  %high.addr = alloca i32, align 4
  store i32 %low, ptr %low.addr, align 4
    #dbg_declare(ptr %low.addr, !71, !DIExpression(), !72)
  store i32 %high, ptr %high.addr, align 4
    #dbg_declare(ptr %high.addr, !73, !DIExpression(), !74)
  %0 = load i32, ptr %low.addr, align 4, !dbg !75
  %1 = load i32, ptr %high.addr, align 4, !dbg !76
  %add = add nsw i32 %0, %1, !dbg !77
  %div = sdiv i32 %add, 2, !dbg !78
  ret i32 %div, !dbg !79
}

attributes #0 = { noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!12}
!llvm.module.flags = !{!14, !15, !16, !17, !18, !19, !20}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 22, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "midpoint.c", directory: ".", checksumkind: CSK_MD5, checksum: "7e4d95344911a2b94453b6fdaa948b82")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 144, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 18)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 23, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 208, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 26)
!12 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !13, splitDebugInlining: false, nameTableKind: None)
!13 = !{!0, !7}
!14 = !{i32 7, !"Dwarf Version", i32 5}
!15 = !{i32 2, !"Debug Info Version", i32 3}
!16 = !{i32 1, !"wchar_size", i32 4}
!17 = !{i32 8, !"PIC Level", i32 2}
!18 = !{i32 7, !"PIE Level", i32 2}
!19 = !{i32 7, !"uwtable", i32 2}
!20 = !{i32 7, !"frame-pointer", i32 2}
!21 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 21, type: !22, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !12)
!22 = !DISubroutineType(types: !23)
!23 = !{!24}
!24 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!25 = !DILocation(line: 22, column: 32, scope: !21)
!26 = !DILocation(line: 22, column: 3, scope: !21)
!27 = !DILocation(line: 23, column: 40, scope: !21)
!28 = !DILocation(line: 23, column: 3, scope: !21)
!29 = !DILocation(line: 24, column: 3, scope: !21)
!30 = distinct !DISubprogram(name: "guess", scope: !2, file: !2, line: 8, type: !31, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !12, retainedNodes: !33)
!31 = !DISubroutineType(types: !32)
!32 = !{!24, !24}
!33 = !{}
!34 = !DILocalVariable(name: "secret", arg: 1, scope: !30, file: !2, line: 8, type: !24)
!35 = !DILocation(line: 8, column: 22, scope: !30)
!36 = !DILocalVariable(name: "low", scope: !30, file: !2, line: 9, type: !24)
!37 = !DILocation(line: 9, column: 7, scope: !30)
!38 = !DILocalVariable(name: "high", scope: !30, file: !2, line: 9, type: !24)
!39 = !DILocation(line: 9, column: 16, scope: !30)
!40 = !DILocalVariable(name: "rounds", scope: !30, file: !2, line: 9, type: !24)
!41 = !DILocation(line: 9, column: 35, scope: !30)
!42 = !DILocation(line: 10, column: 3, scope: !30)
!43 = !DILocation(line: 10, column: 10, scope: !30)
!44 = !DILocation(line: 10, column: 16, scope: !30)
!45 = !DILocation(line: 10, column: 14, scope: !30)
!46 = !DILocalVariable(name: "middle", scope: !47, file: !2, line: 11, type: !24)
!47 = distinct !DILexicalBlock(scope: !30, file: !2, line: 10, column: 22)
!48 = !DILocation(line: 11, column: 9, scope: !47)
!49 = !DILocation(line: 11, column: 27, scope: !47)
!50 = !DILocation(line: 11, column: 32, scope: !47)
!51 = !DILocation(line: 11, column: 18, scope: !47)
!52 = !DILocation(line: 12, column: 9, scope: !53)
!53 = distinct !DILexicalBlock(scope: !47, file: !2, line: 12, column: 9)
!54 = !DILocation(line: 12, column: 18, scope: !53)
!55 = !DILocation(line: 12, column: 16, scope: !53)
!56 = !DILocation(line: 13, column: 13, scope: !53)
!57 = !DILocation(line: 13, column: 20, scope: !53)
!58 = !DILocation(line: 13, column: 11, scope: !53)
!59 = !DILocation(line: 13, column: 7, scope: !53)
!60 = !DILocation(line: 15, column: 14, scope: !53)
!61 = !DILocation(line: 15, column: 12, scope: !53)
!62 = !DILocation(line: 16, column: 11, scope: !47)
!63 = distinct !{!63, !42, !64, !65}
!64 = !DILocation(line: 17, column: 3, scope: !30)
!65 = !{!"llvm.loop.mustprogress"}
!66 = !DILocation(line: 18, column: 10, scope: !30)
!67 = !DILocation(line: 18, column: 3, scope: !30)
!68 = distinct !DISubprogram(name: "midpoint", scope: !2, file: !2, line: 6, type: !69, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !12, retainedNodes: !33)
!69 = !DISubroutineType(types: !70)
!70 = !{!24, !24, !24}
!71 = !DILocalVariable(name: "low", arg: 1, scope: !68, file: !2, line: 6, type: !24)
!72 = !DILocation(line: 6, column: 25, scope: !68)
!73 = !DILocalVariable(name: "high", arg: 2, scope: !68, file: !2, line: 6, type: !24)
!74 = !DILocation(line: 6, column: 34, scope: !68)
!75 = !DILocation(line: 6, column: 50, scope: !68)
!76 = !DILocation(line: 6, column: 56, scope: !68)
!77 = !DILocation(line: 6, column: 54, scope: !68)
!78 = !DILocation(line: 6, column: 62, scope: !68)
!79 = !DILocation(line: 6, column: 42, scope: !68)

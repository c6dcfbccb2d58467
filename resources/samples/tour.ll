; ModuleID = 'tour.c'
source_filename = "tour.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Cloud = type { i32, ptr, %struct.Point }
%struct.Point = type { i16, i16 }
%struct.Particle = type { i8, double, %struct.Point, [3 x i32] }

; Function Attrs: nounwind uwtable
define dso_local i32 @weigh(ptr noundef %cloud, i32 noundef %bias) #0 {
entry:
  %cloud.addr = alloca ptr, align 8
  %bias.addr = alloca i32, align 4
  %total = alloca i32, align 4
  %i = alloca i32, align 4
  %particle = alloca ptr, align 8
  %reach = alloca i32, align 4
  store ptr %cloud, ptr %cloud.addr, align 8, !tbaa !8
  store i32 %bias, ptr %bias.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %total) #3
  store i32 0, ptr %total, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %i) #3
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !tbaa !4
  %1 = load ptr, ptr %cloud.addr, align 8, !tbaa !8
  %count = getelementptr inbounds nuw %struct.Cloud, ptr %1, i32 0, i32 0
  %2 = load i32, ptr %count, align 8, !tbaa !11
  %cmp = icmp slt i32 %0, %2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %particle) #3
  %3 = load ptr, ptr %cloud.addr, align 8, !tbaa !8
  %particles = getelementptr inbounds nuw %struct.Cloud, ptr %3, i32 0, i32 1
  %4 = load ptr, ptr %particles, align 8, !tbaa !16
  %5 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom = sext i32 %5 to i64
  %arrayidx = getelementptr inbounds %struct.Particle, ptr %4, i64 %idxprom
  store ptr %arrayidx, ptr %particle, align 8, !tbaa !17
  call void @llvm.lifetime.start.p0(ptr %reach) #3
  %6 = load ptr, ptr %particle, align 8, !tbaa !17
  %at = getelementptr inbounds nuw %struct.Particle, ptr %6, i32 0, i32 2
  %x = getelementptr inbounds nuw %struct.Point, ptr %at, i32 0, i32 0
  %7 = load i16, ptr %x, align 8, !tbaa !18
  %conv = sext i16 %7 to i32
  %add = add nsw i32 %conv, 3
  %mul = mul nsw i32 %add, 5
  store i32 %mul, ptr %reach, align 4, !tbaa !4
  %8 = load ptr, ptr %particle, align 8, !tbaa !17
  %charge = getelementptr inbounds nuw %struct.Particle, ptr %8, i32 0, i32 3
  %arrayidx1 = getelementptr inbounds [3 x i32], ptr %charge, i64 0, i64 1
  %9 = load i32, ptr %arrayidx1, align 4, !tbaa !4
  %call = call i32 @scale(i32 noundef %9, i32 noundef 8)
  %add2 = add nsw i32 %call, 100
  %10 = load i32, ptr %reach, align 4, !tbaa !4
  %add3 = add nsw i32 %add2, %10
  %11 = load i32, ptr %bias.addr, align 4, !tbaa !4
  %add4 = add nsw i32 %add3, %11
  %sub = sub nsw i32 %add4, 90
  %12 = load i32, ptr %total, align 4, !tbaa !4
  %add5 = add nsw i32 %12, %sub
  store i32 %add5, ptr %total, align 4, !tbaa !4
  %13 = load ptr, ptr %particle, align 8, !tbaa !17
  %at6 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 2
  %x7 = getelementptr inbounds nuw %struct.Point, ptr %at6, i32 0, i32 0
  %14 = load i16, ptr %x7, align 8, !tbaa !18
  %conv8 = sext i16 %14 to i32
  %cmp9 = icmp slt i32 %conv8, 0
  br i1 %cmp9, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %15 = load ptr, ptr %particle, align 8, !tbaa !17
  %at11 = getelementptr inbounds nuw %struct.Particle, ptr %15, i32 0, i32 2
  %x12 = getelementptr inbounds nuw %struct.Point, ptr %at11, i32 0, i32 0
  %16 = load i16, ptr %x12, align 8, !tbaa !18
  %conv13 = sext i16 %16 to i32
  %mul14 = mul nsw i32 %conv13, 7
  %17 = load i32, ptr %total, align 4, !tbaa !4
  %add15 = add nsw i32 %17, %mul14
  store i32 %add15, ptr %total, align 4, !tbaa !4
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  call void @llvm.lifetime.end.p0(ptr %reach) #3
  call void @llvm.lifetime.end.p0(ptr %particle) #3
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %18 = load i32, ptr %i, align 4, !tbaa !4
  %inc = add nsw i32 %18, 1
  store i32 %inc, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !21

for.end:                                          ; preds = %for.cond.cleanup
  %19 = load i32, ptr %total, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr %total) #3
  ret i32 %19
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal i32 @scale(i32 noundef %value, i32 noundef %factor) #0 {
entry:
  %value.addr = alloca i32, align 4
  %factor.addr = alloca i32, align 4
  store i32 %value, ptr %value.addr, align 4, !tbaa !4
  store i32 %factor, ptr %factor.addr, align 4, !tbaa !4
  %0 = load i32, ptr %value.addr, align 4, !tbaa !4
  %1 = load i32, ptr %factor.addr, align 4, !tbaa !4
  %mul = mul nsw i32 %0, %1
  ret i32 %mul
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @products(i32 noundef %x, i32 noundef %y) #0 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %rounded = alloca i32, align 4
  %shifted = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !4
  store i32 %y, ptr %y.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %rounded) #3
  %0 = load i32, ptr %x.addr, align 4, !tbaa !4
  %1 = load i32, ptr %y.addr, align 4, !tbaa !4
  %div = sdiv i32 %0, %1
  %2 = load i32, ptr %y.addr, align 4, !tbaa !4
  %mul = mul nsw i32 %div, %2
  store i32 %mul, ptr %rounded, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %shifted) #3
  %3 = load i32, ptr %y.addr, align 4, !tbaa !4
  %and = and i32 %3, 7
  %shl = shl i32 1, %and
  %4 = load i32, ptr %x.addr, align 4, !tbaa !4
  %mul1 = mul nsw i32 %shl, %4
  store i32 %mul1, ptr %shifted, align 4, !tbaa !4
  %5 = load i32, ptr %x.addr, align 4, !tbaa !4
  %sub = sub nsw i32 0, %5
  %6 = load i32, ptr %y.addr, align 4, !tbaa !4
  %sub2 = sub nsw i32 0, %6
  %mul3 = mul nsw i32 %sub, %sub2
  %7 = load i32, ptr %rounded, align 4, !tbaa !4
  %xor = xor i32 %mul3, %7
  %8 = load i32, ptr %shifted, align 4, !tbaa !4
  %xor4 = xor i32 %xor, %8
  %9 = load i32, ptr %x.addr, align 4, !tbaa !4
  %cmp = icmp slt i32 %9, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  br label %cond.end

cond.false:                                       ; preds = %entry
  %10 = load i32, ptr %y.addr, align 4, !tbaa !4
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ 3, %cond.true ], [ %10, %cond.false ]
  %mul5 = mul nsw i32 %cond, 7
  %xor6 = xor i32 %xor4, %mul5
  call void @llvm.lifetime.end.p0(ptr %shifted) #3
  call void @llvm.lifetime.end.p0(ptr %rounded) #3
  ret i32 %xor6
}

; Function Attrs: nounwind uwtable
define dso_local i32 @histogram(i32 noundef %index) #0 {
entry:
  %index.addr = alloca i32, align 4
  %low = alloca [4 x i32], align 16
  %high = alloca [12 x i32], align 16
  store i32 %index, ptr %index.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %low) #3
  call void @llvm.lifetime.start.p0(ptr %high) #3
  %arraydecay = getelementptr inbounds [4 x i32], ptr %low, i64 0, i64 0
  call void @fill(ptr noundef %arraydecay, i32 noundef 4)
  %arraydecay1 = getelementptr inbounds [12 x i32], ptr %high, i64 0, i64 0
  call void @fill(ptr noundef %arraydecay1, i32 noundef 12)
  %0 = load i32, ptr %index.addr, align 4, !tbaa !4
  %and = and i32 %0, 3
  %idxprom = sext i32 %and to i64
  %arrayidx = getelementptr inbounds [4 x i32], ptr %low, i64 0, i64 %idxprom
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %2 = load i32, ptr %index.addr, align 4, !tbaa !4
  %and2 = and i32 %2, 7
  %idxprom3 = sext i32 %and2 to i64
  %arrayidx4 = getelementptr inbounds [12 x i32], ptr %high, i64 0, i64 %idxprom3
  %3 = load i32, ptr %arrayidx4, align 4, !tbaa !4
  %add = add nsw i32 %1, %3
  call void @llvm.lifetime.end.p0(ptr %high) #3
  call void @llvm.lifetime.end.p0(ptr %low) #3
  ret i32 %add
}

declare void @fill(ptr noundef, i32 noundef) #2

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"p1 _ZTS5Cloud", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{!12, !5, i64 0}
!12 = !{!"Cloud", !5, i64 0, !13, i64 8, !14, i64 16}
!13 = !{!"p1 _ZTS8Particle", !10, i64 0}
!14 = !{!"Point", !15, i64 0, !15, i64 2}
!15 = !{!"short", !6, i64 0}
!16 = !{!12, !13, i64 8}
!17 = !{!13, !13, i64 0}
!18 = !{!19, !15, i64 16}
!19 = !{!"Particle", !6, i64 0, !20, i64 8, !14, i64 16, !6, i64 20}
!20 = !{!"double", !6, i64 0}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.mustprogress"}

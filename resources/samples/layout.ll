; ModuleID = 'layout.c'
source_filename = "layout.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Station = type { i16, %struct.Stamp, [3 x %struct.Sensor] }
%struct.Stamp = type { i8, i64, i16 }
%struct.Sensor = type { [5 x i8], i32, [4 x %struct.Reading] }
%struct.Reading = type { i8, double, %struct.Stamp }

; Function Attrs: nounwind uwtable
define dso_local i64 @seconds_of(ptr noundef %station, i32 noundef %sensor, i32 noundef %reading) #0 {
entry:
  %station.addr = alloca ptr, align 8
  %sensor.addr = alloca i32, align 4
  %reading.addr = alloca i32, align 4
  store ptr %station, ptr %station.addr, align 8, !tbaa !8
  store i32 %sensor, ptr %sensor.addr, align 4, !tbaa !4
  store i32 %reading, ptr %reading.addr, align 4, !tbaa !4
  %0 = load ptr, ptr %station.addr, align 8, !tbaa !8
  %sensors = getelementptr inbounds nuw %struct.Station, ptr %0, i32 0, i32 2
  %1 = load i32, ptr %sensor.addr, align 4, !tbaa !4
  %idxprom = sext i32 %1 to i64
  %arrayidx = getelementptr inbounds [3 x %struct.Sensor], ptr %sensors, i64 0, i64 %idxprom
  %last = getelementptr inbounds nuw %struct.Sensor, ptr %arrayidx, i32 0, i32 2
  %2 = load i32, ptr %reading.addr, align 4, !tbaa !4
  %idxprom1 = sext i32 %2 to i64
  %arrayidx2 = getelementptr inbounds [4 x %struct.Reading], ptr %last, i64 0, i64 %idxprom1
  %taken = getelementptr inbounds nuw %struct.Reading, ptr %arrayidx2, i32 0, i32 2
  %seconds = getelementptr inbounds nuw %struct.Stamp, ptr %taken, i32 0, i32 1
  %3 = load i64, ptr %seconds, align 8, !tbaa !11
  ret i64 %3
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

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
!9 = !{!"p1 _ZTS7Station", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{!12, !16, i64 24}
!12 = !{!"Reading", !13, i64 0, !14, i64 8, !15, i64 16}
!13 = !{!"_Bool", !6, i64 0}
!14 = !{!"double", !6, i64 0}
!15 = !{!"Stamp", !6, i64 0, !16, i64 8, !17, i64 16}
!16 = !{!"long", !6, i64 0}
!17 = !{!"short", !6, i64 0}

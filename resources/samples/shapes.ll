; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%"struct.geometry::Lock" = type { i8 }
%"struct.geometry::Degenerate" = type { i8 }
%"struct.geometry::Vector" = type { [2 x double] }
%"struct.geometry::Vector.0" = type { [2 x i32] }

$_ZN8geometry5crossIdEET_RKNS_6VectorIS1_Li2EEES5_ = comdat any

$_ZN8geometry5crossIiEET_RKNS_6VectorIS1_Li2EEES5_ = comdat any

$_ZNK8geometry6VectorIdLi2EEixEi = comdat any

$_ZNK8geometry6VectorIiLi2EEixEi = comdat any

$_ZTIN8geometry10DegenerateE = comdat any

$_ZTSN8geometry10DegenerateE = comdat any

@_ZTIN8geometry10DegenerateE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN8geometry10DegenerateE }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTSN8geometry10DegenerateE = linkonce_odr dso_local constant [24 x i8] c"N8geometry10DegenerateE\00", comdat, align 1

; Function Attrs: mustprogress uwtable
define dso_local noundef double @_ZN8geometry4areaERKNS_6VectorIdLi2EEES3_(ptr noundef nonnull align 8 dereferenceable(16) %a, ptr noundef nonnull align 8 dereferenceable(16) %b) #0 personality ptr @__gxx_personality_v0 {
entry:
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  %lock = alloca %"struct.geometry::Lock", align 1
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8, !tbaa !8
  store ptr %b, ptr %b.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %lock) #7
  call void @_ZN8geometry4LockC1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock)
  %0 = load ptr, ptr %a.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %1 = load ptr, ptr %b.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %call = invoke noundef double @_ZN8geometry5crossIdEET_RKNS_6VectorIS1_Li2EEES5_(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef nonnull align 8 dereferenceable(16) %1)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %div = fdiv double %call, 2.000000e+00
  call void @_ZN8geometry4LockD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock) #7
  call void @llvm.lifetime.end.p0(ptr %lock) #7
  ret double %div

lpad:                                             ; preds = %entry
  %2 = landingpad { ptr, i32 }
          cleanup
  %3 = extractvalue { ptr, i32 } %2, 0
  store ptr %3, ptr %exn.slot, align 8
  %4 = extractvalue { ptr, i32 } %2, 1
  store i32 %4, ptr %ehselector.slot, align 4
  call void @_ZN8geometry4LockD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock) #7
  call void @llvm.lifetime.end.p0(ptr %lock) #7
  br label %eh.resume

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val1 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val1
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare void @_ZN8geometry4LockC1Ev(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

; Function Attrs: mustprogress uwtable
define linkonce_odr dso_local noundef double @_ZN8geometry5crossIdEET_RKNS_6VectorIS1_Li2EEES5_(ptr noundef nonnull align 8 dereferenceable(16) %a, ptr noundef nonnull align 8 dereferenceable(16) %b) #0 comdat {
entry:
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  %product = alloca double, align 8
  store ptr %a, ptr %a.addr, align 8, !tbaa !8
  store ptr %b, ptr %b.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %product) #7
  %0 = load ptr, ptr %a.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %call = call noundef double @_ZNK8geometry6VectorIdLi2EEixEi(ptr noundef nonnull align 8 dereferenceable(16) %0, i32 noundef 0)
  %1 = load ptr, ptr %b.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %call1 = call noundef double @_ZNK8geometry6VectorIdLi2EEixEi(ptr noundef nonnull align 8 dereferenceable(16) %1, i32 noundef 1)
  %2 = load ptr, ptr %a.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %call2 = call noundef double @_ZNK8geometry6VectorIdLi2EEixEi(ptr noundef nonnull align 8 dereferenceable(16) %2, i32 noundef 1)
  %3 = load ptr, ptr %b.addr, align 8, !tbaa !8, !nonnull !11, !align !12
  %call3 = call noundef double @_ZNK8geometry6VectorIdLi2EEixEi(ptr noundef nonnull align 8 dereferenceable(16) %3, i32 noundef 0)
  %mul4 = fmul double %call2, %call3
  %neg = fneg double %mul4
  %4 = call double @llvm.fmuladd.f64(double %call, double %call1, double %neg)
  store double %4, ptr %product, align 8, !tbaa !13
  %5 = load double, ptr %product, align 8, !tbaa !13
  %cmp = fcmp oeq double %5, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #7
  call void @__cxa_throw(ptr %exception, ptr @_ZTIN8geometry10DegenerateE, ptr null) #8
  unreachable

if.end:                                           ; preds = %entry
  %6 = load double, ptr %product, align 8, !tbaa !13
  call void @llvm.lifetime.end.p0(ptr %product) #7
  ret double %6
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind
declare void @_ZN8geometry4LockD1Ev(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_ZN8geometry4areaERKNS_6VectorIiLi2EEES3_(ptr noundef nonnull align 4 dereferenceable(8) %a, ptr noundef nonnull align 4 dereferenceable(8) %b) #0 personality ptr @__gxx_personality_v0 {
entry:
  %retval = alloca i32, align 4
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  %lock = alloca %"struct.geometry::Lock", align 1
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %0 = alloca %"struct.geometry::Degenerate", align 1
  store ptr %a, ptr %a.addr, align 8, !tbaa !15
  store ptr %b, ptr %b.addr, align 8, !tbaa !15
  call void @llvm.lifetime.start.p0(ptr %lock) #7
  invoke void @_ZN8geometry4LockC1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %1 = load ptr, ptr %a.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %2 = load ptr, ptr %b.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %call = invoke noundef i32 @_ZN8geometry5crossIiEET_RKNS_6VectorIS1_Li2EEES5_(ptr noundef nonnull align 4 dereferenceable(8) %1, ptr noundef nonnull align 4 dereferenceable(8) %2)
          to label %invoke.cont2 unwind label %lpad1

invoke.cont2:                                     ; preds = %invoke.cont
  %div = sdiv i32 %call, 2
  store i32 %div, ptr %retval, align 4
  call void @_ZN8geometry4LockD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock) #7
  call void @llvm.lifetime.end.p0(ptr %lock) #7
  br label %return

lpad:                                             ; preds = %entry
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN8geometry10DegenerateE
  %4 = extractvalue { ptr, i32 } %3, 0
  store ptr %4, ptr %exn.slot, align 8
  %5 = extractvalue { ptr, i32 } %3, 1
  store i32 %5, ptr %ehselector.slot, align 4
  br label %ehcleanup

lpad1:                                            ; preds = %invoke.cont
  %6 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN8geometry10DegenerateE
  %7 = extractvalue { ptr, i32 } %6, 0
  store ptr %7, ptr %exn.slot, align 8
  %8 = extractvalue { ptr, i32 } %6, 1
  store i32 %8, ptr %ehselector.slot, align 4
  call void @_ZN8geometry4LockD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %lock) #7
  br label %ehcleanup

ehcleanup:                                        ; preds = %lpad1, %lpad
  call void @llvm.lifetime.end.p0(ptr %lock) #7
  br label %catch.dispatch

catch.dispatch:                                   ; preds = %ehcleanup
  %sel = load i32, ptr %ehselector.slot, align 4
  %9 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIN8geometry10DegenerateE) #7
  %matches = icmp eq i32 %sel, %9
  br i1 %matches, label %catch, label %eh.resume

catch:                                            ; preds = %catch.dispatch
  call void @llvm.lifetime.start.p0(ptr %0) #7
  %exn = load ptr, ptr %exn.slot, align 8
  %10 = call ptr @__cxa_begin_catch(ptr %exn) #7
  store i32 0, ptr %retval, align 4
  call void @__cxa_end_catch()
  call void @llvm.lifetime.end.p0(ptr %0) #7
  br label %return

try.cont:                                         ; No predecessors!
  unreachable

return:                                           ; preds = %catch, %invoke.cont2
  %11 = load i32, ptr %retval, align 4
  ret i32 %11

eh.resume:                                        ; preds = %catch.dispatch
  %exn3 = load ptr, ptr %exn.slot, align 8
  %sel4 = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn3, 0
  %lpad.val5 = insertvalue { ptr, i32 } %lpad.val, i32 %sel4, 1
  resume { ptr, i32 } %lpad.val5
}

; Function Attrs: mustprogress uwtable
define linkonce_odr dso_local noundef i32 @_ZN8geometry5crossIiEET_RKNS_6VectorIS1_Li2EEES5_(ptr noundef nonnull align 4 dereferenceable(8) %a, ptr noundef nonnull align 4 dereferenceable(8) %b) #0 comdat {
entry:
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  %product = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8, !tbaa !15
  store ptr %b, ptr %b.addr, align 8, !tbaa !15
  call void @llvm.lifetime.start.p0(ptr %product) #7
  %0 = load ptr, ptr %a.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %call = call noundef i32 @_ZNK8geometry6VectorIiLi2EEixEi(ptr noundef nonnull align 4 dereferenceable(8) %0, i32 noundef 0)
  %1 = load ptr, ptr %b.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %call1 = call noundef i32 @_ZNK8geometry6VectorIiLi2EEixEi(ptr noundef nonnull align 4 dereferenceable(8) %1, i32 noundef 1)
  %mul = mul nsw i32 %call, %call1
  %2 = load ptr, ptr %a.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %call2 = call noundef i32 @_ZNK8geometry6VectorIiLi2EEixEi(ptr noundef nonnull align 4 dereferenceable(8) %2, i32 noundef 1)
  %3 = load ptr, ptr %b.addr, align 8, !tbaa !15, !nonnull !11, !align !17
  %call3 = call noundef i32 @_ZNK8geometry6VectorIiLi2EEixEi(ptr noundef nonnull align 4 dereferenceable(8) %3, i32 noundef 0)
  %mul4 = mul nsw i32 %call2, %call3
  %sub = sub nsw i32 %mul, %mul4
  store i32 %sub, ptr %product, align 4, !tbaa !4
  %4 = load i32, ptr %product, align 4, !tbaa !4
  %cmp = icmp eq i32 %4, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #7
  call void @__cxa_throw(ptr %exception, ptr @_ZTIN8geometry10DegenerateE, ptr null) #8
  unreachable

if.end:                                           ; preds = %entry
  %5 = load i32, ptr %product, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr %product) #7
  ret i32 %5
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #4

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef double @_ZNK8geometry6VectorIdLi2EEixEi(ptr noundef nonnull align 8 dereferenceable(16) %this, i32 noundef %index) #5 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %index.addr = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8, !tbaa !8
  store i32 %index, ptr %index.addr, align 4, !tbaa !4
  %this1 = load ptr, ptr %this.addr, align 8
  %items = getelementptr inbounds nuw %"struct.geometry::Vector", ptr %this1, i32 0, i32 0
  %0 = load i32, ptr %index.addr, align 4, !tbaa !4
  %idxprom = sext i32 %0 to i64
  %arrayidx = getelementptr inbounds [2 x double], ptr %items, i64 0, i64 %idxprom
  %1 = load double, ptr %arrayidx, align 8, !tbaa !13
  ret double %1
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #6

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZNK8geometry6VectorIiLi2EEixEi(ptr noundef nonnull align 4 dereferenceable(8) %this, i32 noundef %index) #5 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %index.addr = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8, !tbaa !15
  store i32 %index, ptr %index.addr, align 4, !tbaa !4
  %this1 = load ptr, ptr %this.addr, align 8
  %items = getelementptr inbounds nuw %"struct.geometry::Vector.0", ptr %this1, i32 0, i32 0
  %0 = load i32, ptr %index.addr, align 4, !tbaa !4
  %idxprom = sext i32 %0 to i64
  %arrayidx = getelementptr inbounds [2 x i32], ptr %items, i64 0, i64 %idxprom
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !4
  ret i32 %1
}

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind memory(none) }
attributes #5 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nounwind }
attributes #8 = { noreturn }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"p1 _ZTSN8geometry6VectorIdLi2EEE", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{}
!12 = !{i64 8}
!13 = !{!14, !14, i64 0}
!14 = !{!"double", !6, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"p1 _ZTSN8geometry6VectorIiLi2EEE", !10, i64 0}
!17 = !{i64 4}

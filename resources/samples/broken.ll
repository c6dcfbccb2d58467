; Three mistakes. The rest of the file can still be read, searched and inspected.

define i32 @clamp(i32 %x, i32 %limit) {
entry:
  %over = icmp sgt i32 %x, %limit
  br i1 %over, label %cut, label %done

cut:
  %less = sub i32 %limit, 1
  br label %done

done:
  ret i32 %less
}

define i64 @widen(i32 %x) {
entry:
  %wide = sext i32 %x to i64
  %twice = mull i64 %wide, 2
  ret i64 %twice
}

define void @report(i32 %x) {
entry:
  %clamped = call i32 @clamp(i32 %x, i32 100)
  call void @print(i32 %clamped)
  ret void
}

; A conditional store is made unconditional and keeps its larger alignment. Typed pointers, so that 14 reads it.
; Like https://github.com/llvm/llvm-project/issues/89672
; Wrong in: 14
; Right in: 19 22
; Passes: simplifycfg
; Guilty: SimplifyCFGPass

@bytes = global [8 x i8] zeroinitializer, align 8
define i32 @f(i64 %offset, i1 %aligned) noinline {
entry:
  %at = getelementptr [8 x i8], [8 x i8]* @bytes, i64 0, i64 %offset
  store i8 1, i8* %at, align 1
  br i1 %aligned, label %fast, label %done
fast:
  store i8 2, i8* %at, align 8
  br label %done
done:
  %b = load i8, i8* %at, align 1
  %out = zext i8 %b to i32
  ret i32 %out
}

define i32 @main() {
entry:
  %got = call i32 @f(i64 3, i1 false)
  %bad = icmp ne i32 %got, 1
  %code = zext i1 %bad to i32
  ret i32 %code
}

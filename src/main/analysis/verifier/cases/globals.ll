target datalayout = "p:0:8" ; error: invalid data layout
$c = comdat any
@defined = global i8 0
@declared = external global i8
@weak = weak alias i8, ptr @defined
declare ptr @resolver()
@a = private hidden global i8 0 ; error: @a is private, so it cannot be hidden
@a = dllimport global i8 0 ; error: cannot be dllimport
@a = external dso_local dllimport global i8 ; error: both dso_local and dllimport
@a = external global i8, comdat($c) ; error: cannot be in a comdat
@a = common global i8 1 ; error: must start as zero
@a = common constant i8 0 ; error: cannot be constant
@a = appending global i8 0 ; error: must be an array
@a = external global <vscale x 1 x i8> ; error: needs a fixed size
@a = external global token ; error: cannot have type token
@a = global i8 0, code_model "huge" ; error: a code model must be one of
@a = global ptr asm "", "" ; error: can only be called
@a = external global target("unheard") ; error: cannot be in a global variable
@a = alias i8, ptr @declared ; error: must point to a definition, and @declared
@a = alias i8, ptr @a ; error: a cycle of aliases
@a = alias i8, ptr @weak ; error: the linker may replace
@a = alias i8, ptr null ; error: must point to a global
@a = ifunc void (), ptr @defined ; error: must be a function
@a = ifunc void (), ptr @resolver ; warning: must be defined here (only older LLVM accepts this)
declare internal void @a() ; error: must be external or extern_weak, not internal
define extern_weak void @a() { ret void } ; error: cannot be extern_weak
define common void @a() { ret void } ; error: only a variable can be common
declare void @a() personality ptr @resolver ; error: cannot have a personality
@llvm.used = global [1 x ptr] [ptr @defined] ; error: must be appending
@llvm.used = appending global [1 x i8] [i8 1] ; error: must hold pointers
@llvm.used = appending global [2 x ptr] [ptr @defined, ptr null] ; error: only named globals, not null
@llvm.global_ctors = appending global [0 x { i32, ptr }] zeroinitializer ; error: an i32 priority, a function and a pointer
%a = type { [2 x %a] } ; warning: %a cannot contain itself (only older LLVM accepts this)
@b = alias i8, ptr getelementptr (i8, ptr @defined, i32 1)
@d = common global { i8, [1 x i8] } { i8 0, [1 x i8] c"\00" }
@a = global %late { i8 0 } ; error: does not have the fields of %late
%late = type { i16 }

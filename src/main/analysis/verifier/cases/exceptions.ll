declare void @g()
define void @landing() personality ptr @g {
entry:
  invoke void @g() to label %done unwind label %done ; error: must start with an exception pad
  br label %pad ; elsewhere: can only be entered by unwinding, not by the br in %entry
  invoke void @g() to label %done unwind label %pad
pad:
  %a = landingpad i8 ; error: needs cleanup or a clause
  %a = landingpad i8 catch i32 0 ; error: a pointer to catch or an array to filter
  %e = landingpad i8 catch ptr null
  %b = landingpad i8 cleanup ; error: must come first in its block
  resume i32 0 ; error: exceptions have type i8, not i32
  resume i8 %e
done:
  ret void
}
define void @without() {
  resume i8 0 ; error: resume needs a personality on @without
  ret void
}
define void @funclets() personality ptr @g {
entry:
  invoke void @g() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch []
  invoke void @g() [ "funclet"(token %catch) ] to label %done unwind label %other ; error: must go to one place
  invoke void @g() [ "funclet"(token %catch) ] to label %done unwind label %dispatch ; error: raised inside it
  call void @g() [ "funclet"(token %switch) ] ; error: needs a catchpad or a cleanuppad
  cleanupret from %catch unwind to caller ; error: cleanupret needs a cleanuppad, not %catch
  catchret from %catch to label %done
cleanup:
  %clean = cleanuppad within none []
  catchret from %clean to label %done ; error: catchret needs a catchpad
  cleanupret from %clean unwind label %dispatch ; elsewhere: unwinds to pads that unwind back to it
  cleanupret from %clean unwind label %other
other:
  %last = cleanuppad within none []
  unreachable
done:
  ret void
dead: %a = catchswitch within none [label %done] unwind to caller ; error: the handler %done must start with a catchpad
dead: %a = cleanuppad within %a [] unreachable ; error: %a is nested in itself
dead: %a = cleanuppad within %switch [] unreachable ; error: needs a catchpad or a cleanuppad or none
}

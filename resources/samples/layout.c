// The source of layout.ll: structs with padding, nesting and arrays, and one long address.
//   clang -O2 -Xclang -disable-llvm-passes -fno-discard-value-names -fno-ident -S -emit-llvm layout.c

struct Stamp { char zone; long seconds; short millis; };
struct Reading { _Bool valid; double value; struct Stamp taken; };
struct Sensor { char name[5]; int count; struct Reading last[4]; };
struct Station { short id; struct Stamp started; struct Sensor sensors[3]; };

long seconds_of(struct Station *station, int sensor, int reading) {
  return station->sensors[sensor].last[reading].taken.seconds;
}

/** Four kinds of module, each small, large and ten times larger. Each has `i32 @work(i32, ptr)`, which can be run. */
import { execFileSync } from 'node:child_process'
import { cached, generated, repeat, UNOPTIMIZED } from '../inputs.ts'

export interface Kind {
  counts: [number, number, number]
  make(count: number): string
}

const cpp = (count: number): string => `
#include <algorithm>
#include <map>
#include <vector>
template <int N> struct Item { int key; long weights[N % 3 + 1]; };
template <int N> int rank(int seed) {
  std::vector<Item<N>> items;
  for (int i = 0; i < 20; i++) items.push_back({(seed + i * N) % 7, {i}});
  std::sort(items.begin(), items.end(), [](auto &a, auto &b) { return a.key < b.key; });
  return items[3].key;
}
${repeat(count, (n) => `template int rank<${n}>(int);`)}
extern "C" int work(int seed, int *out) { return *out = rank<0>(seed) * 8; }`

const rust = (count: number): string => `
pub struct Item<const N: usize> { key: u32, weights: [u64; N] }
fn rank<const N: usize>(seed: u32) -> u32 {
    let items: Vec<Item<N>> = (0..20).map(|i| Item { key: (seed ^ i) % 7, weights: [1; N] }).collect();
    let totals: std::collections::VecDeque<_> = items.iter().filter(|item| item.key > 2).collect();
    totals.iter().map(|item| item.key + item.weights.len() as u32).max().unwrap_or(0)
}
${repeat(count, (n) => `#[no_mangle] pub fn rank${n}(seed: u32) -> u32 { rank::<${n}>(seed) }`)}
#[no_mangle] pub extern "C" fn work(seed: u32, out: &mut u32) -> u32 {
    *out = (0..20).map(|i| (seed ^ i) % 7).fold(0, u32::wrapping_add).wrapping_mul(8);
    *out
}`

const diamond = (n: number): string => `
  %old${n} = load i32, ptr %slot
  %low${n} = icmp ult i32 %old${n}, ${n * 977}
  br i1 %low${n}, label %then${n}, label %join${n}
then${n}:
  %field${n} = getelementptr i32, ptr %out, i64 0
  %read${n} = load volatile i32, ptr %field${n}
  %scaled${n} = mul i32 %read${n}, 8
  %new${n} = xor i32 %scaled${n}, %old${n}
  store i32 %new${n}, ptr %slot
  br label %join${n}
join${n}:`

const withSlot = (name: string, body: string): string => `define i32 @${name}(i32 %0, ptr %out) {
entry:
  %slot = alloca i32
  store i32 %0, ptr %slot${body}
  %result = load i32, ptr %slot
  ret i32 %result
}
`

const RUSTC = ['-', '--crate-type=lib', '--emit=llvm-ir', '-g', '-O', '-Cno-prepopulate-passes', '-Ccodegen-units=1']

const compiledBy = (tool: string, flags: string[], source: (count: number) => string) => (count: number) =>
  cached(`sweep-${tool}-${count}.ll`, (path) => execFileSync(tool, [...flags, '-o', path], { input: source(count) }))

export const KINDS: Record<string, Kind> = {
  'C++ -g': {
    counts: [1, 20, 200],
    make: compiledBy('clang-22', [...UNOPTIMIZED, '-g', '-xc++', '-'], cpp),
  },
  'Rust -g': { counts: [1, 20, 200], make: compiledBy('rustc', RUSTC, rust) },
  'One function': {
    counts: [100, 2_000, 20_000],
    make: (count) => generated(`sweep-giant-${count}.ll`, () => withSlot('work', repeat(count, diamond))),
  },
  'Tiny functions': {
    counts: [100, 10_000, 100_000],
    make: (count) =>
      generated(`sweep-tiny-${count}.ll`, () => repeat(count, (n) => withSlot(n ? `f${n}` : 'work', ''))),
  },
}

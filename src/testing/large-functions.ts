const repeat = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n')

const define = (code: string): string =>
  `declare void @g(i32)\ndefine i32 @f(i32 %x, i1 %c) {\nentry:\n%s = alloca i32\nstore i32 0, ptr %s\n${code}\n%r = load i32, ptr %s\nret i32 %r\n}\n`

/** Shapes on which a careless pass is quadratic or overflows the stack, each with about `n` blocks, slots or cases. */
export const LARGE_FUNCTIONS = {
  'one long block': (n: number) =>
    define(repeat(n * 3, (i) => `%v${i} = load i32, ptr %s\n%w${i} = xor i32 %v${i}, %x\nstore i32 %w${i}, ptr %s`)),
  'a chain of constant branches, laid out backwards': (n: number) =>
    define(`br label %b${n}
      ${repeat(n, (i) => `b${i + 1}:\nstore i32 ${i + 1}, ptr %s\ncall void @g(i32 0)\nbr i1 true, label %b${i}, label %b0`)}
      b0:`),
  'a switch': (n: number) =>
    define(`switch i32 %x, label %out [ ${repeat(n, (i) => `i32 ${i}, label %b${i}`)} ]
      ${repeat(n, (i) => `b${i}:\nstore i32 ${i % 2}, ptr %s\nbr label %out`)}
      out:`),
  'nested conditions': (n: number) =>
    define(`${repeat(n, (i) => `%c${i} = icmp ne i32 %x, ${i}\nbr i1 %c${i}, label %in${i}, label %out${i}\nin${i}:\ncall void @g(i32 0)\nstore i32 ${i}, ptr %s`)}
      ${repeat(n, (i) => `br label %out${n - 1 - i}\nout${n - 1 - i}:`)}`),
  'nested loops': (n: number) =>
    define(`${repeat(n, (i) => `br label %head${i}\nhead${i}:\ncall void @g(i32 0)`)}
      %old = load i32, ptr %s\n%new = add i32 %old, 1\nstore i32 %new, ptr %s
      ${repeat(n, (i) => `%c${i} = icmp ult i32 %new, ${i + 1}\nbr i1 %c${i}, label %head${n - 1 - i}, label %out${i}\nout${i}:`)}`),
  'slots that live across every block': (n: number) =>
    define(`${repeat(n, (i) => `%s${i} = alloca i32\nstore i32 0, ptr %s${i}`)}
      ${repeat(n, (i) => `%c${i} = icmp eq i32 %x, ${i}\nbr i1 %c${i}, label %set${i}, label %next${i}\nset${i}:\nstore i32 1, ptr %s${i}\nbr label %next${i}\nnext${i}:`)}
      ${repeat(n, (i) => `%v${i} = load i32, ptr %s${i}\ncall void @g(i32 %v${i})`)}`),
  'slots before many early exits': (n: number) =>
    define(`${repeat(n, (i) => `%s${i} = alloca i32\nstore i32 0, ptr %s${i}`)}
      ${repeat(n, (i) => `store i32 ${i}, ptr %s${i}\n%c${i} = icmp eq i32 %x, ${i}\nbr i1 %c${i}, label %out, label %next${i}\nnext${i}:\n%v${i} = load i32, ptr %s${i}\ncall void @g(i32 %v${i})`)}
      br label %out\nout:`),
  'slots that one loop carries': (n: number) =>
    define(`${repeat(n, (i) => `%s${i} = alloca i32\nstore i32 ${i}, ptr %s${i}`)}
      br label %loop\nloop:
      ${repeat(n, (i) => `%v${i} = load i32, ptr %s${i}\n%w${i} = add i32 %v${i}, %x\nstore i32 %w${i}, ptr %s${i}\ncall void @g(i32 %w${i})`)}
      br i1 %c, label %loop, label %out\nout:`),
  arrays: (n: number) =>
    define(repeat(n, (i) => `%a${i} = alloca [2 x i32]\nstore i32 %x, ptr %a${i}\n%v${i} = load i8, ptr %a${i}`)),
}

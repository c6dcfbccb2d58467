import * as fc from 'fast-check'

const SLOTS = ['%a', '%b', '%c', '%d']

const slot = fc.constantFrom(...SLOTS)
const small = fc.integer({ min: 0, max: 3 })
const statement = fc.record({
  kind: fc.constantFrom('set', 'copy', 'add', 'mul nsw', 'xor', 'udiv', 'emit', 'spill', 'reload'),
  to: slot,
  from: slot,
  constant: small,
})
const block = fc.record({
  statements: fc.array(statement, { maxLength: 3 }),
  exit: fc.constantFrom('jump', 'jump', 'test', 'test', 'test', 'constant', 'switch', 'switch', 'loop'),
  tested: slot,
  constant: small,
  targets: fc.tuple(small, small, small, fc.nat(40)),
})

type Sample<Source> = Source extends fc.Arbitrary<infer Each> ? Each : never

/** A program that prints a hash of what its functions do. Their flow is arbitrary: dead code, loops with many entries. */
export async function randomFlowProgram(seed: number, functionCount: number): Promise<string> {
  const bodies = await fc.sample(fc.array(block, { minLength: 1, maxLength: 24, size: 'max' }), {
    seed,
    numRuns: functionCount,
  })
  const calls = bodies.flatMap((_, index) =>
    [0, 1, 2, 7].map((x) => `call void @f${index}(i32 ${x}, i32 ${index % 5})`),
  )
  return `
    @hash = global i32 0
    @memory = global i32 0
    @format = constant [4 x i8] c"%u\\0A\\00"
    declare i32 @printf(ptr, ...)
    define void @emit(i32 %value) noinline {
      %old = load i32, ptr @hash
      %scaled = mul i32 %old, 31
      %new = add i32 %scaled, %value
      store i32 %new, ptr @hash
      ret void
    }
    ${bodies.map(functionText).join('\n')}
    define i32 @main() {
      ${calls.join('\n')}
      %hash = load i32, ptr @hash
      call i32 (ptr, ...) @printf(ptr @format, i32 %hash)
      ret i32 0
    }
  `.replace(/^ +/gm, '')
}

function functionText(blocks: Sample<typeof block>[], index: number): string {
  const lines = [`define void @f${index}(i32 %x, i32 %y) {`, 'entry:']
  const starts = { '%a': '%x', '%b': '%y', '%c': '0', '%d': '1', '%fuel': '20' }
  for (const [name, value] of Object.entries(starts))
    lines.push(`${name} = alloca i32`, `store i32 ${value}, ptr ${name}`)
  const compute = (operation: string): string => {
    const name = `%v${lines.length}`
    lines.push(`${name} = ${operation}`)
    return name
  }
  const load = (pointer: string): string => compute(`load i32, ptr ${pointer}`)
  const store = (value: string | number, pointer: string): number => lines.push(`store i32 ${value}, ptr ${pointer}`)

  lines.push('br label %b0')
  blocks.forEach(({ statements, exit, tested, constant, targets }, number) => {
    lines.push(`b${number}:`)
    for (const { kind, to, from, constant } of statements) {
      if (kind === 'set') store(constant, to)
      else if (kind === 'copy') store(load(from), to)
      else if (kind === 'emit') lines.push(`call void @emit(i32 ${load(from)})`)
      else if (kind === 'spill') store(load(from), '@memory')
      else if (kind === 'reload') store(load('@memory'), to)
      else if (kind === 'udiv') store(compute(`udiv i32 ${load(from)}, ${constant + 1}`), to)
      else if (kind === 'mul nsw')
        store(compute(`mul nsw i32 ${compute(`and i32 ${load(from)}, 255`)}, ${constant}`), to)
      else store(compute(`${kind} i32 ${load(to)}, ${load(from)}`), to)
    }
    const [first, second, third] = targets.map((skip) => `label %b${Math.min(number + 1 + skip, blocks.length)}`)
    if (exit === 'jump') lines.push(`br ${first}`)
    else if (exit === 'constant') lines.push(`br i1 ${constant > 1}, ${first}, ${second}`)
    else if (exit === 'test')
      lines.push(`br i1 ${compute(`icmp ugt i32 ${load(tested)}, ${constant}`)}, ${first}, ${second}`)
    else if (exit === 'switch') lines.push(`switch i32 ${load(tested)}, ${first} [ i32 0, ${second} i32 1, ${third} ]`)
    else {
      const fuel = compute(`sub i32 ${load('%fuel')}, 1`)
      store(fuel, '%fuel')
      lines.push(`br i1 ${compute(`icmp sgt i32 ${fuel}, 0`)}, label %b${targets[3] % (number + 1)}, ${first}`)
    }
  })
  lines.push(`b${blocks.length}:`)
  for (const name of SLOTS.slice(index % 4)) lines.push(`call void @emit(i32 ${load(name)})`)
  return [...lines, 'ret void', '}'].join('\n')
}

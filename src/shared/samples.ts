/** The files of resources/samples, each with the place that shows it off. */
export interface Sample {
  file: string
  title: string
  summary: string
  function: string
  /** The last step of this pass that changed the function, or else the input. */
  pass?: string
  /** The name of the local to select. */
  local?: string
  view: string
  /** What its Verdict view says before a search. */
  story?: string
}

export const SAMPLES: Sample[] = [
  {
    file: 'tour.ll',
    title: 'One rewrite at a time',
    summary: 'See what a pass did, and step into each rule that it applied.',
    function: 'weigh',
    pass: 'instcombine-mul',
    view: 'Diff',
  },
  {
    file: 'dot.log',
    title: 'A real -O2 pipeline',
    summary: 'A log from clang, in which a loop is rotated and vectorised.',
    function: 'dot',
    pass: 'LoopVectorizePass',
    view: 'Diff',
  },
  {
    file: 'frost.log',
    title: 'A real miscompilation',
    summary: 'clang 19 gets a small loop wrong at -O2. Find the pass that broke it.',
    function: 'grow',
    view: 'Verdict',
    story:
      'This is the -O2 pass log of clang 19.1.7 for a small C program. Unoptimised, it says that a plant grows to ' +
      '41 mm; optimised, to 50 mm. One of these steps is wrong.',
  },
  {
    file: 'midpoint.ll',
    title: 'Where poison came from',
    summary: 'Press R to run it. It stops at a branch, and shows the overflow.',
    function: 'main',
    view: 'Code',
  },
  {
    file: 'layout.ll',
    title: 'Structs and addresses',
    summary: 'Offsets, padding, and where a getelementptr points.',
    function: 'seconds_of',
    local: '%seconds',
    view: 'Types',
  },
  {
    file: 'loops.ll',
    title: 'Loops in the flow graph',
    summary: 'Nested loops and a switch, with debug information.',
    function: 'treasure',
    pass: 'simplifycfg',
    view: 'CFG',
  },
  {
    file: 'shapes.ll',
    title: 'Reading C++',
    summary: 'Demangled templates, and what runs when an exception unwinds.',
    function: '_ZN8geometry4areaERKNS_6VectorIiLi2EEES3_',
    view: 'Code',
  },
  {
    file: 'broken.ll',
    title: 'A file with mistakes',
    summary: 'Each error at its line, in a module that LLVM refuses to read.',
    function: 'clamp',
    view: 'Code',
  },
]

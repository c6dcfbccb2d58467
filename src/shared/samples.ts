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
}

export const SAMPLES: Sample[] = [
  {
    file: 'tour.ll',
    title: 'Step through the passes',
    summary: 'Small C functions that each pass has work on. Press ] for the next change.',
    function: 'main',
    view: 'Diff',
  },
]

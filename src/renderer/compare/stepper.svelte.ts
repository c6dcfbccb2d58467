/** Moves both runs by aligned steps. It is null unless two runs are on screen. */
class Stepper {
  move = $state.raw<((by: 1 | -1) => void) | null>(null)
}

export const stepper = new Stepper()

/** Gives a function that runs one task at a time. Of the tasks that arrive meanwhile, only the last one runs. */
export function latestOnly(): (task: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | null = null
  let running = false

  function runNext(): void {
    const task = waiting
    waiting = null
    running = task !== null
    void task?.().finally(runNext)
  }

  return (task) => {
    waiting = task
    if (!running) runNext()
  }
}

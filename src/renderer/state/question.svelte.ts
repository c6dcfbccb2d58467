interface Question {
  title: string
  text: string
  /** The button that agrees. */
  action: string
}

class Questions {
  open = $state.raw<(Question & { answer: (agreed: boolean) => void }) | null>(null)

  ask(question: Question): Promise<boolean> {
    this.open?.answer(false)
    return new Promise((answer) => (this.open = { ...question, answer }))
  }
}

export const questions = new Questions()

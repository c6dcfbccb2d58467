import { messageOf } from '../../shared/message-of'

export interface Message {
  kind: 'info' | 'error'
  text: string
}

/** The outcome of the user's last command. */
class Messages {
  current = $state.raw<Message | null>(null)

  say(text: string): void {
    this.current = { kind: 'info', text }
  }

  fail = (error: unknown): void => {
    this.current = { kind: 'error', text: messageOf(error) }
  }

  /** Runs a command, and shows why if it fails. */
  async attempt(command: () => Promise<unknown>): Promise<void> {
    this.current = null
    try {
      await command()
    } catch (error) {
      this.fail(error)
    }
  }
}

export const messages = new Messages()

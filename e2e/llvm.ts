/** A C++ program for real compilers, and what their specs share. */
import type { App } from './app'

/** At -O2 `square` is inlined and `slow` is not; the loop of `total` is not vectorised, since it adds floats. */
export const PROGRAM = `namespace geo {
static float square(float x) { return x * x; }
__attribute__((noinline)) int slow(int n) { return n < 2 ? n : slow(n - 1) + slow(n - 2); }
float total(const float *v, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += square(v[i]);
  return sum + slow(n);
}
}
`

/** From now on, native questions get this answer. Gives a way to read those that were asked. */
export async function answerQuestions({ electron }: App, label: string): Promise<() => Promise<string[]>> {
  const asked = await electron.evaluateHandle(({ dialog }, label) => {
    const asked: string[] = []
    dialog.showMessageBox = async (...args: unknown[]) => {
      const { message, detail, buttons = [] } = args.at(-1) as Electron.MessageBoxOptions
      asked.push(`${message}\n${detail}`)
      return { response: buttons.indexOf(label), checkboxChecked: false }
    }
    return asked
  }, label)
  return () => asked.jsonValue()
}

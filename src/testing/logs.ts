import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { History } from '../main/service/history/history'
import { LogImport } from '../main/service/import/import-log'
import { finish } from '../main/service/work'
import { Recording } from '../main/store/recording'
import { attempt } from './llvm'
import { fileWith, scratchFolder } from './session'

/** Has inlining, a function that dies, a call-graph cycle, and loops that nest, rotate, hoist and vanish. */
export const LOOPS_IN_C = `
static int square(int x) { return x * x; }
int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; }
int odd(int n) { return n ? even(n - 1) : 0; }
int sum(int *a, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) s += square(a[j]) + k / 3;
  for (int i = 0; i < n && a[i]; i++) s ^= i;
  return s;
}
void idle(int n) { for (int i = 0; i < n; i++); }
`

/** What `opt` writes to standard error, and the module that it makes. */
export function passLog(
  module: string,
  flags: string[],
  { version = 22, passes = 'default<O2>' } = {},
): { log: string; output: string } {
  const { ok, stdout, stderr } = attempt(`opt-${version}`, ['-S', `-passes=${passes}`, ...flags], module)
  if (!ok) throw new Error(stderr)
  return { log: stderr, output: stdout }
}

export function emptyRecording(): Recording {
  const recording = Recording.create(join(scratchFolder(), 'r.irdb'), 'r.irdb')
  onTestFinished(() => recording.close())
  return recording
}

export function importedFrom(path: string): History {
  const recording = emptyRecording()
  finish(new LogImport(recording.write, 'the.log').read(path))
  return new History(recording.read)
}

export const imported = (log: string): History => importedFrom(fileWith(Buffer.from(log, 'latin1'), 'the.log'))

export const textAt = (history: History, name: string, step = history.read.lastStep()): string =>
  history.snapshot({ function: name, step, rewrite: null }).code.text

/** A function without its comments, and without the numbers that depend on the rest of the module. */
export const bare = (text: string): string =>
  text
    .replace(/^;.*\n| *; preds.*/gm, '')
    .replace(/([#!])\d+/g, '$1')
    .trim()

export const definitionsIn = (module: string): Map<string, string> =>
  new Map(Array.from(module.matchAll(/^define [^@]*@(\w+)\(.*?^}$/gms), ([text, name]) => [name, text]))

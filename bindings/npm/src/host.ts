// Node's files and streams, for the engine. rust/node.rs calls these by name, and words the errors that they throw.

import { randomInt } from "node:crypto";
import * as fs from "node:fs";
import { dirname, sep } from "node:path";
import { isatty } from "node:tty";

const PAUSE_MS = 2;

/** Another program may have left a pipe in the mode in which it fails when it isn't ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      // This is how a pipe ends on Windows.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw cause;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

export const open = (path: string): number => fs.openSync(path, "r");
export const read = (descriptor: number, into: Uint8Array): number => whenReady(() => fs.readSync(descriptor, into));
export const write = (descriptor: number, bytes: Uint8Array): number =>
  whenReady(() => fs.writeSync(descriptor, bytes));
export const close = (descriptor: number): void => fs.closeSync(descriptor);
export const isFile = (path: string): boolean => fs.statSync(path).isFile();
export const isFolder = (path: string): boolean => fs.statSync(path).isDirectory();
export const save = (path: string, bytes: Uint8Array): void => fs.writeFileSync(path, bytes);
export const hasInput = (): boolean => !isatty(0);
export const newSeed = (): number => randomInt(2 ** 32);

/** The engine knows no separator but the slash. */
export const resolve = (path: string): string => fs.realpathSync.native(path).replaceAll(sep, "/");

export function tryWriting(path: string): void {
  fs.accessSync(fs.existsSync(path) ? path : dirname(path), fs.constants.W_OK);
}

let panic: string | undefined;

export function panicked(message: string): void {
  panic = message;
}

/** The message of the panic behind a crash, if there was one. */
export function takePanic(): string | undefined {
  const message = panic;
  panic = undefined;
  return message;
}

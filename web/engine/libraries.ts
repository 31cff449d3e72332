// What the C files call in libsodium, utf8proc and the operating system, bound to JavaScript's counterparts.
import { blake2b } from "@noble/hashes/blake2";
import { hash as siphash } from "siphash";
import type { Memory } from "./memory";

export function sodium(memory: Memory): WebAssembly.ModuleImports {
  const slice = (at: number, length: bigint): Uint8Array => memory.bytes.subarray(at, at + Number(length));
  return {
    crypto_generichash(out: number, dkLen: number, message: number, length: bigint): number {
      memory.bytes.set(blake2b(slice(message, length), { dkLen }), out);
      return 0;
    },
    crypto_shorthash(out: number, message: number, length: bigint, key: number): number {
      const words = [memory.word(key), memory.word(key + 4), memory.word(key + 8), memory.word(key + 12)];
      const { h, l } = siphash(words, slice(message, length));
      memory.setWord(out, l);
      memory.setWord(out + 4, h);
      return 0;
    },
  };
}

export function utf8proc(memory: Memory): WebAssembly.ModuleImports {
  const [INVALID, UNASSIGNED] = [-3, 0];
  /** Only those that the C files ask about. */
  const CATEGORIES = { 24: /\p{Zl}/u, 25: /\p{Zp}/u, 26: /\p{Cc}/u };
  return {
    utf8proc_iterate(at: number, length: number, out: number): number {
      const point = memory.text(at, at + Math.min(length, 4)).codePointAt(0) ?? 0;
      const bytes = new TextEncoder().encode(String.fromCodePoint(point));
      memory.setWord(out, point);
      return bytes.length <= length && bytes.every((byte, index) => byte === memory.bytes[at + index])
        ? bytes.length
        : INVALID;
    },
    utf8proc_category(point: number): number {
      const found = Object.entries(CATEGORIES).find(([, members]) =>
        members.test(String.fromCodePoint(point)),
      );
      return Number(found?.[0] ?? UNASSIGNED);
    },
  };
}

/** The engine writes only as it gives up, so a write becomes an error with that text. */
export function system(memory: Memory): WebAssembly.ModuleImports {
  const stop = (why: string): never => {
    throw new Error(`the engine stopped: ${why}`);
  };
  return {
    fd_write(_: number, parts: number, count: number): never {
      const texts = Array.from({ length: count }, (__, part) => {
        const at = memory.word(parts + 8 * part);
        return memory.text(at, at + memory.word(parts + 8 * part + 4));
      });
      return stop(texts.join("").trim());
    },
    fd_close: () => stop("it has no files"),
    fd_seek: () => stop("it has no files"),
    path_join: () => stop("it has no files"),
    proc_exit: (code: number) => stop(`exit code ${code}`),
  };
}

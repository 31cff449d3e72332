import address from "engine.wasm";
import { Engine } from "./engine";

/** One of the site's own files. */
export async function fetchBytes(file: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`${file} could not be fetched (${response.status})`);
  return response.arrayBuffer();
}

let fetched: Promise<WebAssembly.Module> | undefined;

/** Compiled once for a page. It can be posted to a worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  // Compiling from a stream would need the host to know the file's type.
  return (fetched ??= fetchBytes(address).then(WebAssembly.compile));
}

export async function loadEngine(): Promise<Engine> {
  return Engine.start(await engineModule());
}

import address from "engine.wasm";
import { Engine } from "./engine";

async function fetchEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`the engine could not be fetched (${response.status})`);
  // Compiling from a stream would need the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

let fetched: Promise<WebAssembly.Module> | undefined;

/** Compiled once for a page. It can be posted to a worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  return (fetched ??= fetchEngine());
}

export async function loadEngine(): Promise<Engine> {
  return Engine.start(await engineModule());
}

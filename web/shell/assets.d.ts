/** The address of the engine, relative to the script. */
declare module "engine.wasm" {
  const address: string;
  export default address;
}

declare module "siphash" {
  export function hash(key: ArrayLike<number>, message: Uint8Array): { h: number; l: number };
}

/** The address of a worker's script. */
declare module "worker:*" {
  const address: string;
  export default address;
}

/** An address is relative to the script. */
declare module "*.wasm" {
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

/** Files by name. */
declare module "folder:*" {
  const texts: Record<string, string>;
  export default texts;
}

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.zip" {
  const address: string;
  export default address;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: never;
  export default create;
}

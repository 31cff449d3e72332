// Pyodide refuses a worker that has importScripts, and a sandboxed frame cannot start the other kind.
Object.assign(globalThis, { importScripts: undefined });

export {};

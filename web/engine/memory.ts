// The engine's memory, and C strings in it.

export interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export class Memory {
  /** Set once the module is running, which is after its imports are made. */
  allocator!: Allocator;
  private lastBytes = new Uint8Array();
  private lastView = new DataView(this.lastBytes.buffer);

  /** Memory that grows empties the views of it, so hold neither across an allocation. */
  get bytes(): Uint8Array {
    if (this.lastBytes.length === 0) {
      this.lastBytes = new Uint8Array(this.allocator.memory.buffer);
      this.lastView = new DataView(this.lastBytes.buffer);
    }
    return this.lastBytes;
  }

  get view(): DataView {
    return this.bytes && this.lastView;
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  /** Zeroed. */
  allocate(size: number): number {
    const address = this.allocator.malloc(size);
    if (!address) throw new Error("the engine is out of memory");
    this.bytes.fill(0, address, address + size);
    return address;
  }

  text(address: number, end = this.bytes.indexOf(0, address)): string {
    return decoder.decode(this.bytes.subarray(address, end));
  }

  /** A copy that ends with a NUL, for the caller to free. */
  copy(content: string | Uint8Array): number {
    // Encoding in place makes no garbage, and UTF-8 takes at most three bytes for a unit of a string.
    const room = typeof content === "string" ? 3 * content.length : content.length;
    const address = this.allocate(room + 1);
    if (typeof content === "string") encoder.encodeInto(content, this.bytes.subarray(address));
    else this.bytes.set(content, address);
    return address;
  }
}

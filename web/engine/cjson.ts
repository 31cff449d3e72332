// The calls that the C files make to cJSON, bound to the browser's own JSON. Values lie in the engine's
// memory as cJSON's structs, since C reads their fields. Requests and answers cross in the same form.
import type { Memory } from "./memory";

/** The offsets of a cJSON's fields, and its size. */
const [NEXT, PREVIOUS, CHILD, TYPE, TEXT, NUMBER, KEY, SIZE] = [0, 4, 8, 12, 16, 24, 32, 40];
const [FALSE, TRUE, NULL, IS_NUMBER, STRING, ARRAY, OBJECT] = [1, 2, 4, 8, 16, 32, 64];
const DEEPEST = 1000;

export class Json {
  constructor(private readonly memory: Memory) {}

  private node(type: number): number {
    const item = this.memory.allocate(SIZE);
    this.memory.setWord(item + TYPE, type);
    return item;
  }

  private children(parent: number): number[] {
    const items = [];
    let item = parent && this.memory.word(parent + CHILD);
    for (; item; item = this.memory.word(item + NEXT)) items.push(item);
    return items;
  }

  /** The first child's `prev` is the last child. */
  private append(parent: number, item: number, key?: string): number {
    const { memory } = this;
    if (key !== undefined) memory.setWord(item + KEY, memory.copy(key));
    const first = memory.word(parent + CHILD);
    memory.setWord(first ? memory.word(first + PREVIOUS) + NEXT : parent + CHILD, item);
    memory.setWord((first || item) + PREVIOUS, item);
    return item;
  }

  private keyOf(item: number): string {
    return this.memory.text(this.memory.word(item + KEY));
  }

  /** What lies deeper than cJSON would go becomes null. */
  write(value: unknown, depth = 0): number {
    if (value === null || value === undefined || depth > DEEPEST) return this.node(NULL);
    if (typeof value === "boolean") return this.node(value ? TRUE : FALSE);
    const isArray = Array.isArray(value);
    const item = this.node(
      typeof value === "number" ? IS_NUMBER : typeof value === "string" ? STRING : isArray ? ARRAY : OBJECT,
    );
    if (typeof value === "number") this.memory.view.setFloat64(item + NUMBER, value, true);
    else if (typeof value === "string") this.memory.setWord(item + TEXT, this.memory.copy(value));
    else {
      for (const [key, child] of Object.entries(value)) {
        this.append(item, this.write(child, depth + 1), isArray ? undefined : key);
      }
    }
    return item;
  }

  read(item: number): unknown {
    const type = this.memory.word(item + TYPE);
    if (type === IS_NUMBER) return this.memory.view.getFloat64(item + NUMBER, true);
    if (type === STRING) return this.memory.text(this.memory.word(item + TEXT));
    if (type === ARRAY) return this.children(item).map((child) => this.read(child));
    if (type !== OBJECT) return type === NULL ? null : type === TRUE;
    return Object.fromEntries(this.children(item).map((child) => [this.keyOf(child), this.read(child)]));
  }

  delete(item: number): void {
    if (!item) return;
    for (const child of this.children(item)) this.delete(child);
    const { memory } = this;
    for (const part of [memory.word(item + TEXT), memory.word(item + KEY), item]) memory.allocator.free(part);
  }

  private parse(text: number): number {
    try {
      return this.write(JSON.parse(this.memory.text(text)));
    } catch {
      return 0;
    }
  }

  private drop(object: number, key: string): void {
    const items = this.children(object);
    const dropped = items.find((item) => this.keyOf(item) === key) ?? 0;
    this.memory.setWord(object + CHILD, 0);
    for (const item of items) this.memory.setWord(item + NEXT, 0);
    for (const item of items) if (item !== dropped) this.append(object, item);
    this.delete(dropped);
  }

  /** By their C names. */
  functions(): Record<string, (...values: number[]) => unknown> {
    const { memory } = this;
    const is = (types: number) => (item: number) => item !== 0 && (memory.word(item + TYPE) & types) !== 0;
    const add = (object: number, key: number, value: unknown): number =>
      this.append(object, this.write(value), memory.text(key));
    return {
      cJSON_AddArrayToObject: (object, key) => add(object, key, []),
      cJSON_AddBoolToObject: (object, key, value) => add(object, key, value !== 0),
      cJSON_AddItemToArray: (array, item) => this.append(array, item),
      cJSON_AddItemToObject: (object, key, item) => this.append(object, item, memory.text(key)),
      cJSON_AddNumberToObject: (object, key, value) => add(object, key, value),
      cJSON_AddObjectToObject: (object, key) => add(object, key, {}),
      cJSON_AddStringToObject: (object, key, text) => add(object, key, memory.text(text)),
      cJSON_CreateArray: () => this.write([]),
      cJSON_CreateBool: (value) => this.write(value !== 0),
      cJSON_CreateDoubleArray: (at, count) =>
        this.write([...new Float64Array(memory.view.buffer, at, count)]),
      cJSON_CreateIntArray: (at, count) => this.write([...new Int32Array(memory.view.buffer, at, count)]),
      cJSON_CreateNull: () => this.write(null),
      cJSON_CreateNumber: (value) => this.write(value),
      cJSON_CreateObject: () => this.write({}),
      cJSON_CreateString: (text) => this.write(memory.text(text)),
      cJSON_Delete: (item) => this.delete(item),
      cJSON_DeleteItemFromObjectCaseSensitive: (object, key) => this.drop(object, memory.text(key)),
      cJSON_Duplicate: (item) => this.write(this.read(item)),
      cJSON_GetArrayItem: (array, index) => this.children(array)[index] ?? 0,
      cJSON_GetArraySize: (array) => this.children(array).length,
      cJSON_GetObjectItemCaseSensitive: (object, key) =>
        this.children(object).find((item) => this.keyOf(item) === memory.text(key)) ?? 0,
      cJSON_GetStringValue: (item) => (is(STRING)(item) ? memory.word(item + TEXT) : 0),
      cJSON_IsArray: is(ARRAY),
      cJSON_IsBool: is(TRUE | FALSE),
      cJSON_IsFalse: is(FALSE),
      cJSON_IsNull: is(NULL),
      cJSON_IsNumber: is(IS_NUMBER),
      cJSON_IsObject: is(OBJECT),
      cJSON_IsString: is(STRING),
      cJSON_IsTrue: is(TRUE),
      cJSON_ParseWithLengthOpts: (text) => this.parse(text),
      cJSON_PrintUnformatted: (item) => memory.copy(JSON.stringify(this.read(item))),
    };
  }
}

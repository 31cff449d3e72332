// What the site keeps in the browser: JSON in localStorage, as {"format", "saved", "value"} under
// "flip7/KIND" or "flip7/KIND/ID". tests/data/browser has a fixture of each format.
//
// Nothing is ever written over what this page has not read. So two tabs cannot undo each other's work, and
// what is damaged, or comes from a later release, is set aside. What storage refuses goes to the tab's own
// history entry instead, which outlasts a reload.
import * as v from "valibot";
import { html } from "../felt/elements.js";
import { notify } from "./notices";

export interface Kind<T> {
  key: string;
  /** For messages, as in "saved game". */
  noun: string;
  format: number;
  /** Checks a value of this format. */
  schema: v.GenericSchema<unknown, T>;
  /** Turns a value of an earlier format into one of this. */
  migrate?: (value: unknown, format: number) => unknown;
}

const Wrapper = v.object({ format: v.number(), saved: v.number(), value: v.unknown() });

function refused(): Record<string, string> {
  return (history.state as { refused?: Record<string, string> } | null)?.refused ?? {};
}

function setRefused(key: string, text: string | null): void {
  const { [key]: old, ...others } = refused();
  if (text === (old ?? null)) return;
  history.replaceState({ refused: text === null ? others : { ...others, [key]: text } }, "");
}

function readText(key: string): string | null {
  try {
    return refused()[key] ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

function writeText(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    setRefused(key, null);
  } catch (error) {
    setRefused(key, text);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    notify(
      `This browser's storage is ${isFull ? "full" : "blocked"}, so your work lasts only on this page of ` +
        `this tab. A reload is safe. To keep it longer, ${isFull ? "free some space" : "allow site data"}.`,
    );
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Null if the text is damaged, or from a later release. */
function decode<T>(kind: Kind<T>, text: string): { value: T; saved: number } | null {
  try {
    const { format, saved, value } = v.parse(Wrapper, JSON.parse(text));
    const current = format < kind.format ? kind.migrate?.(value, format) : value;
    return format > kind.format ? null : { value: v.parse(kind.schema, current), saved };
  } catch {
    return null;
  }
}

function encode<T>(kind: Kind<T>, value: T): string {
  return JSON.stringify({ format: kind.format, saved: Date.now(), value });
}

/** Moves what cannot be read to a key where a later release can still find it, and offers it as a file. */
function setAside(key: string, noun: string): void {
  const href = URL.createObjectURL(new Blob([readText(key) ?? ""]));
  notify(
    `Your ${noun} is damaged, or comes from a newer flip7. It was set aside, and nothing else is lost.`,
    html("a", { href, download: "flip7-set-aside.txt" }, "Download what is left of it"),
  );
  try {
    localStorage.setItem(`unreadable/${key}/${randomId()}`, localStorage.getItem(key) ?? "");
    localStorage.removeItem(key);
  } catch {
    // With no room for the copy, it stays where it is.
  }
}

function load<T>(kind: Kind<T>, key: string): { value: T; saved: number; text: string } | null {
  const text = readText(key);
  if (text === null) return null;
  const stored = decode(kind, text);
  if (!stored) setAside(key, kind.noun);
  return stored && { ...stored, text };
}

export function randomId(): string {
  const digits = [...crypto.getRandomValues(new Uint8Array(8))];
  return digits.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** One small value that all tabs share, such as the theme. A change starts from what is stored now. */
export class Setting<T> {
  private readonly key: string;

  constructor(
    private readonly kind: Kind<T>,
    private readonly initial: T,
  ) {
    this.key = `flip7/${kind.key}`;
  }

  get(): T {
    const stored = load(this.kind, this.key);
    return stored ? stored.value : this.initial;
  }

  update(change: (value: T) => T): T {
    const value = change(this.get());
    writeText(this.key, encode(this.kind, value));
    return value;
  }
}

/** One piece of work on a shelf. The address names the one that a tab has open, so that a reload finds it. */
export class Saved<T> {
  constructor(
    private readonly kind: Kind<T>,
    public id: string,
    public value: T,
    /** When, in milliseconds since 1970. */
    public saved = Date.now(),
    private text: string | null = null,
  ) {}

  private get key(): string {
    return `flip7/${this.kind.key}/${this.id}`;
  }

  /** If another tab has changed it meanwhile, this becomes a copy with a new id, and both are kept. */
  save(value: T): void {
    if (![this.text, null].includes(readText(this.key))) {
      const isInAddress = location.hash === `#${this.id}`;
      this.id = randomId();
      if (isInAddress) this.putInAddress();
      notify(`Another tab changed this ${this.kind.noun}, so this tab goes on with a copy. Both are kept.`);
    }
    [this.value, this.saved, this.text] = [value, Date.now(), encode(this.kind, value)];
    writeText(this.key, this.text);
  }

  putInAddress(): void {
    history.replaceState(history.state, "", `${location.pathname}#${this.id}`);
  }

  /** For a value that has the right shape, but makes no sense. */
  setAside(): void {
    setAside(this.key, this.kind.noun);
  }

  remove(): void {
    writeText(this.key, null);
  }
}

/** Any number of pieces of work of one kind, each stored by itself so that damage to one costs no other. */
export class Shelf<T> {
  constructor(private readonly kind: Kind<T>) {}

  create(value: T): Saved<T> {
    const work = new Saved(this.kind, randomId(), value);
    work.save(value);
    return work;
  }

  /** Null if there is none, or if it cannot be read, which the reader is told. */
  open(id: string): Saved<T> | null {
    const stored = load(this.kind, `flip7/${this.kind.key}/${id}`);
    return stored && new Saved(this.kind, id, stored.value, stored.saved, stored.text);
  }

  /** The one that the address names. */
  openFromAddress(): Saved<T> | null {
    const id = /^#(\w+)$/.exec(location.hash)?.[1];
    if (id && readText(`flip7/${this.kind.key}/${id}`) === null) {
      notify(`This address names a ${this.kind.noun} that is kept in another browser, or is no longer kept.`);
    }
    return id ? this.open(id) : null;
  }

  /** The latest first. */
  list(): Saved<T>[] {
    const prefix = `flip7/${this.kind.key}/`;
    const keys = [...new Set([...storedKeys(), ...Object.keys(refused())])];
    return keys
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => this.open(key.slice(prefix.length)) ?? [])
      .sort((a, b) => b.saved - a.saved);
  }
}

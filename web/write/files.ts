// A bot's files: how they are run, and how they come from and go to the disk, byte for byte.
import { unzipSync, zipSync } from "fflate";
import * as v from "valibot";
import { Refusal } from "../engine/engine";
import { fromBase64, toBase64 } from "../shell/base64";

/** Text, or what is not UTF-8. */
export const Content = v.union([v.string(), v.object({ base64: v.pipe(v.string(), v.base64()) })]);
export type Content = v.InferOutput<typeof Content>;
export type Files = Record<string, Content>;
export type Language = "python" | "javascript";

/** A browser gives a site about 5 MB in all. */
const MOST_BYTES = 1_000_000;
const MOST_FILES = 200;
const MOST_ZIP_BYTES = 128_000_000;
const LITTER =
  /(^|\/)(__MACOSX|__pycache__|node_modules|\.?venv|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/;

export function languageOf(name: string): Language | null {
  return /\.py$/i.test(name) ? "python" : /\.[cm]?js$/i.test(name) ? "javascript" : null;
}

export function isFileName(name: string): boolean {
  return name.split("/").every((part) => /^[^\p{Cc}\\:]+$/u.test(part) && !/^(\.\.?|__proto__)$/.test(part));
}

export function bytesOf(content: Content): Uint8Array<ArrayBuffer> {
  return typeof content === "string" ? new TextEncoder().encode(content) : fromBase64(content.base64);
}

export function bytesByName(files: Files): Record<string, Uint8Array> {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)]));
}

/** A source file in UTF-16, as Windows can save it, becomes UTF-8, as it does for the referee. */
function contentOf(name: string, bytes: Uint8Array): Content {
  const isSource = languageOf(name) !== null || name === "bot.json";
  const wide = isSource && { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(wide || "utf-8", { fatal: true, ignoreBOM: !wide }).decode(bytes);
  } catch {
    return { base64: toBase64(bytes) };
  }
}

export interface Command {
  language: Language;
  /** The file to run, and its arguments. */
  words: string[];
  env: Record<string, string>;
}

const Description = v.object({
  command: v.union([v.string(), v.array(v.string())]),
  env: v.optional(v.record(v.string(), v.string()), {}),
});

function describedCommand(files: Files, description: Content): Command {
  let described;
  try {
    described = v.parse(Description, JSON.parse(new TextDecoder().decode(bytesOf(description))));
  } catch {
    throw new Refusal('bot.json must be JSON with a "command", as in {"command": "python3 bot.py"}.');
  }
  const { command, env } = described;
  const all = Array.isArray(command)
    ? command
    : (command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) =>
        word.replace(/(["'])(.*?)\1/g, "$2"),
      );
  const [first = "", ...rest] = all.slice(Math.max(0, all.findIndex(languageOf)));
  const main = first.replace(/^\.\//, "");
  const language = languageOf(main);
  if (!language || !Object.hasOwn(files, main)) {
    throw new Refusal("The command in bot.json must name one of this bot's Python or JavaScript files.");
  }
  return { language, words: [main, ...rest], env };
}

/**
 * As for a folder under `flip7 run`: what bot.json says, or the one source file, or the one named bot or
 * main.
 */
export function commandOf(files: Files): Command {
  if (Object.hasOwn(files, "bot.json")) return describedCommand(files, files["bot.json"]);
  const sources = Object.keys(files).filter(languageOf);
  const mains =
    sources.length === 1 ? sources : sources.filter((name) => /(^|\/)(bot|main)\.\w+$/i.test(name));
  const language = mains.length === 1 ? languageOf(mains[0]) : null;
  if (language) return { language, words: mains, env: {} };
  throw new Refusal(
    sources.length
      ? 'It is not clear which file to run. Name just one of them bot or main, or add a bot.json with a "command".'
      : "There is no .py or .js file. Bots in other languages need the flip7 program.",
  );
}

/** Counts what is taken in, and refuses too much before it is read. */
function admitter(): (path: string, size: number) => boolean {
  let [bytes, count] = [0, 0];
  return (path, size) => {
    if (LITTER.test(path) || path.endsWith("/")) return false;
    if ((bytes += size) <= MOST_BYTES && ++count <= MOST_FILES) return true;
    throw new Refusal(
      `A bot here can have up to ${MOST_FILES} files and 1 MB. A larger one needs the flip7 program.`,
    );
  };
}

async function unpack(zip: File): Promise<[string, Uint8Array][]> {
  const admits = admitter();
  if (zip.size > MOST_ZIP_BYTES) admits(zip.name, zip.size);
  try {
    const filter = (entry: { name: string; originalSize: number }): boolean =>
      admits(entry.name.replaceAll("\\", "/"), entry.originalSize);
    return Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter }));
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(`${zip.name} is not a whole zip file. Make it again.`);
  }
}

/** Takes one zip, or files, or the files of a folder. The folders that hold all of them are left off. */
export async function readFiles(chosen: File[]): Promise<{ name: string; files: Files }> {
  const admits = admitter();
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    pathOf(file),
    new Uint8Array(await file.arrayBuffer()),
  ];
  const entries = await (chosen.length === 1 && /\.zip$/i.test(pathOf(chosen[0]))
    ? unpack(chosen[0])
    : Promise.all(chosen.filter((file) => admits(pathOf(file), file.size)).map(read)));
  let paths = entries.map(([path]) =>
    path.replaceAll("\\", "/").replace(/^\.\/|(?<=\.(py|js))(\.txt)+$/gi, ""),
  );
  const bad = paths.find((path) => !isFileName(path));
  if (bad !== undefined) throw new Refusal(`${bad} cannot be the name of a bot's file. Rename it.`);
  for (let top; (top = /^[^/]+\//.exec(paths[0])?.[0]) && paths.every((path) => path.startsWith(top!));) {
    paths = paths.map((path) => path.slice(path.indexOf("/") + 1));
  }
  const files = Object.fromEntries(paths.map((path, index) => [path, contentOf(path, entries[index][1])]));
  if (!paths.some(languageOf)) commandOf({});
  return { name: pathOf(chosen[0]).split(/[/.]/)[0] || "mine", files };
}

/** A lone file as it is, and several as a zip. */
export function packed(name: string, files: Files): File {
  const [first, ...others] = Object.keys(files);
  if (others.length === 0) return new File([bytesOf(files[first])], first.replace(/.*\//, ""));
  return new File([new Uint8Array(zipSync(bytesByName(files)))], `${name.replace(/[\\/]/g, "-")}.zip`);
}

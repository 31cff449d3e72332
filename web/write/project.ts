// A bot in the making: its files, its earlier versions, and how it is run.
import * as v from "valibot";
import { StoredSetup } from "../game/setup";
import { Shelf } from "../shell/storage";
import { Content, type Files } from "./files";

export const MOST_VERSIONS = 30;
/** How the note starts on a version whose last run ended in a fault. */
export const STOPPED = "Stopped: ";

const Settings = v.object({
  setup: StoredSetup,
  rivals: v.array(v.string()),
  games: v.number(),
  /** Empty for new cards in every run. */
  seed: v.string(),
  moveMs: v.number(),
});

const Version = v.object({
  number: v.number(),
  saved: v.number(),
  /** What its last run showed. */
  note: v.string(),
  /** Places in the project's `contents`, so that versions share the files that they have in common. */
  files: v.record(v.string(), v.number()),
});

const Project = v.pipe(
  v.object({
    name: v.string(),
    files: v.record(v.string(), Content),
    settings: Settings,
    lesson: v.nullable(v.object({ number: v.number(), isMet: v.boolean() })),
    /** The oldest first. */
    versions: v.array(Version),
    contents: v.array(Content),
  }),
  v.check(({ files }) => Object.keys(files).length > 0),
  v.check(({ versions, contents }) =>
    versions.every(({ files }) => Object.values(files).every((place) => place in contents)),
  ),
);

export type Settings = v.InferOutput<typeof Settings>;
export type Version = v.InferOutput<typeof Version>;
export type Project = v.InferOutput<typeof Project>;

export const projects = new Shelf({ key: "bot", noun: "bot", format: 1, schema: Project });

export function newProject(name: string, files: Files, settings: Settings): Project {
  return withVersion({ name, files, settings, lesson: null, versions: [], contents: [] });
}

export function filesOf({ contents }: Project, { files }: Version): Files {
  return Object.fromEntries(Object.entries(files).map(([name, place]) => [name, contents[place]]));
}

export function isCurrent(project: Project, version: Version): boolean {
  const spell = (files: Files): string => JSON.stringify(Object.entries(files).sort());
  return spell(filesOf(project, version)) === spell(project.files);
}

/** Makes the files as they stand the last version, unless they are already. */
export function withVersion(project: Project): Project {
  const last = project.versions.at(-1);
  if (last && isCurrent(project, last)) return project;
  const contents: Content[] = [];
  const placeOf = (content: Content): number => {
    const place = contents.findIndex((known) => JSON.stringify(known) === JSON.stringify(content));
    return place < 0 ? contents.push(content) - 1 : place;
  };
  const placesOf = (files: Files): Version["files"] =>
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, placeOf(content)]));
  const kept = project.versions
    .slice(1 - MOST_VERSIONS)
    .map((old) => ({ ...old, files: placesOf(filesOf(project, old)) }));
  const added = {
    number: (last?.number ?? 0) + 1,
    saved: Date.now(),
    note: "",
    files: placesOf(project.files),
  };
  return { ...project, versions: [...kept, added], contents };
}

export function withNote(project: Project, number: number, note: string): Project {
  return {
    ...project,
    versions: project.versions.map((each) => (each.number === number ? { ...each, note } : each)),
  };
}

/** The latest version that differs from the files as they stand, and is not known to fault. */
export function versionBefore(project: Project): Version | undefined {
  return project.versions.findLast(
    (version) => !isCurrent(project, version) && !version.note.startsWith(STOPPED),
  );
}

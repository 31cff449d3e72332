// What a new bot starts from: a starter, or a lesson of the course.
import courseFiles from "folder:../../bots/course";
import javascriptFiles from "folder:../../bots/starters/javascript";
import pythonFiles from "folder:../../bots/starters/python";
import type { Engine } from "../engine/engine";
import type { Standings } from "../engine/run";
import { fetchLeagueGame, isInLeague } from "../shell/league";
import { messageOf, notify } from "../shell/notices";
import type { Language } from "./files";
import { type Project, type Settings, newProject, projects } from "./project";

export interface Lesson {
  number: number;
  title: string;
  task: string;
  rules: string;
  seats: number;
  rivals: string[];
  games: number;
  seed: string;
  start: string;
  files: string[];
  goal_elo: number;
}

export const LESSONS: Lesson[] = JSON.parse(courseFiles["lessons.json"]).lessons;
const USUAL = { rivals: ["counter", "racer", "champion"], games: 2000, seed: "", moveMs: 1000 };

/** A league's own, or else those of `flip7 run`. */
export async function usualSettings(engine: Engine): Promise<Settings> {
  try {
    if (isInLeague()) {
      const { setup, rivals, moveMs } = await fetchLeagueGame(engine);
      return { ...USUAL, setup, moveMs, ...(rivals.length > 0 && { rivals }) };
    }
  } catch (error) {
    notify(
      `The league's settings could not be fetched (${messageOf(error)}), so a new bot has the usual ones.`,
    );
  }
  return { ...USUAL, setup: engine.settle({ rules: engine.catalogue.ruleSets[0].name, seats: 4 }) };
}

export function starter(language: Language, settings: Settings): Project {
  const [name, files] = language === "python" ? ["bot.py", pythonFiles] : ["bot.js", javascriptFiles];
  const taken = projects.list().map(({ value }) => value.name);
  let title = "mine";
  for (let copy = 2; taken.includes(title); copy++) title = `mine-${copy}`;
  return newProject(title, { [name]: files[name] }, settings);
}

/** The bot to improve is a copy, so that the lesson's own files can still import each other. */
export function lessonProject(engine: Engine, lesson: Lesson): Project {
  const { number, rules, seats, rivals, games, seed, start } = lesson;
  const files = {
    "bot.py": courseFiles[start],
    ...Object.fromEntries(lesson.files.map((name) => [name, courseFiles[name]])),
  };
  const settings = { ...USUAL, setup: engine.settle({ rules, seats }), rivals, games, seed };
  return { ...newProject(`lesson-${number}`, files, settings), lesson: { number, isMet: false } };
}

export function lessonOf(project: Project): Lesson | undefined {
  return LESSONS.find(({ number }) => number === project.lesson?.number);
}

/** The first bot's Elo, less the second's. A lesson's goal is a least value of this. */
export function leadOf({ rows }: Standings): number {
  const [own, rival] = [0, 1].map((number) => rows.find(({ bot }) => bot === number)?.elo ?? NaN);
  return own - rival;
}

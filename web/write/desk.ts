// The state of the page while one bot is open. Every change is saved at once.
import { Refusal, orRefusal } from "../engine/engine";
import { afterPaint } from "../shell/after_paint";
import type { Saved } from "../shell/storage";
import type { Pointer } from "./editor";
import { type Files, commandOf } from "./files";
import {
  type Project,
  STOPPED,
  type Version,
  filesOf,
  versionBefore,
  withNote,
  withVersion,
} from "./project";
import { ratingText } from "./results";
import { warmUp } from "./sandbox/sandbox";
import { leadOf, lessonOf } from "./starters";
import { Trial } from "./trial";

export type Tab = "Lesson" | "Results" | "Output" | "Games" | "Review" | "Versions" | "Rules" | "Protocol";

export class Desk {
  tab: Tab;
  /** The file in the editor. */
  shown = "";
  trial: Trial | null = null;
  /** Why the last press of Run or Compare started nothing. */
  refusal = "";
  pointer: (Pointer & { file: string }) | null = null;
  /** Goes up when the files change other than by typing. */
  generation = 0;
  onChange = (): void => {};

  constructor(readonly saved: Saved<Project>) {
    this.tab = lessonOf(saved.value) ? "Lesson" : "Results";
    this.showMainFile();
  }

  get project(): Project {
    return this.saved.value;
  }

  set(changes: Partial<Pick<Desk, "tab" | "shown" | "refusal" | "pointer">>): void {
    Object.assign(this, changes);
    this.onChange();
  }

  update(changes: Partial<Project>): void {
    this.saved.save({ ...this.project, ...changes });
    this.onChange();
  }

  /** The editor shows the change by itself, so the rest of the page can wait. */
  edit(file: string, text: string): void {
    this.saved.save({ ...this.project, files: { ...this.project.files, [file]: text } });
    afterPaint(() => this.onChange());
  }

  /** What was there stays as a version. */
  replaceFiles(files: Files, shown: string): void {
    this.update({ ...withVersion(this.project), files });
    this.generation++;
    this.set({ shown, pointer: null });
    if (!Object.hasOwn(files, shown)) this.showMainFile();
  }

  restore(version: Version): void {
    if (this.trial?.fault) this.trial = null;
    this.replaceFiles(filesOf(this.project, version), this.shown);
  }

  run(): void {
    void this.begin(null);
  }

  compare(old = versionBefore(this.project)): void {
    if (old) void this.begin(old);
    else {
      this.set({
        tab: "Results",
        refusal: "There is no other version that works yet. Change the bot, and then compare.",
      });
    }
  }

  pointAtFault(): void {
    const { guest, file = "", line, headline = "" } = this.trial?.fault ?? {};
    if (guest !== 0 || !line || !Object.hasOwn(this.project.files, file)) return;
    this.set({ shown: file, pointer: { file, line, message: headline } });
  }

  private showMainFile(): void {
    const command = orRefusal(() => commandOf(this.project.files));
    this.shown = command instanceof Refusal ? Object.keys(this.project.files)[0] : command.words[0];
    if (!(command instanceof Refusal)) warmUp(command.language);
  }

  private async begin(old: Version | null): Promise<void> {
    if (this.trial?.isRunning) return;
    const rival = old && { name: `version ${old.number}`, files: filesOf(this.project, old) };
    this.update(withVersion(this.project));
    const { name, files, settings, versions } = this.project;
    const { number } = versions[versions.length - 1];
    const guests = rival ? [{ name: `version ${number}`, files }, rival] : [{ name, files }];
    const trial = orRefusal(() => new Trial(guests, settings));
    if (trial instanceof Refusal) return this.set({ tab: "Results", refusal: trial.message });
    this.trial = trial;
    trial.onChange = () => this.onChange();
    this.set({ tab: "Results", refusal: "", pointer: null });
    await trial.ended;
    if (this.trial !== trial) return;
    this.record(trial, number);
    if (trial.fault) this.pointAtFault();
    warmUp(commandOf(files).language);
  }

  private record({ state, fault, standings, verdict, plan }: Trial, version: number): void {
    const row = standings?.rows.find(({ bot }) => bot === 0);
    if (fault?.guest === 0) {
      this.update(withNote(this.project, version, STOPPED + fault.headline.replace(/(?<=^.{100}).+/su, "…")));
    }
    if (state !== "done") return;
    const rivals = plan.bots
      .slice(1)
      .map(({ name }) => name)
      .join(", ");
    const note = row ? `${ratingText(row)} among ${rivals}` : (verdict?.sentence ?? "");
    const lesson = lessonOf(this.project);
    const isMet = lesson && standings && leadOf(standings) >= lesson.goal_elo;
    this.update({
      ...withNote(this.project, version, note),
      ...(isMet && { lesson: { number: lesson.number, isMet } }),
    });
  }

  /** Another bot is opened. */
  close(): void {
    this.trial?.stop();
    this.trial = null;
  }
}

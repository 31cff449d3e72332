// Starting or opening a bot, its settings, and its files.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Engine, Refusal, orRefusal } from "../engine/engine";
import { Earlier, type Kept, LONGEST_NAME, RulesField, TargetField } from "../game/fields";
import { Dialog, dismiss } from "../shell/dialog";
import { Button, Complaint } from "../shell/widgets";
import { type Files, isFileName, readFiles } from "./files";
import { CHAPTERS } from "./guides";
import { type Project, type Settings, newProject, projects } from "./project";
import { LESSONS, lessonProject, starter } from "./starters";

const MOST_GAMES = 100_000;

interface NewProps {
  engine: Engine;
  usual: Settings;
  onStart: (project: Project) => void;
  onClose: () => void;
}

function Lessons({ engine, onStart, onClose }: Omit<NewProps, "usual">): ComponentChildren {
  const [kept] = useState(() => projects.list());
  const lessonItem = ({ number, title }: (typeof CHAPTERS)[0]): ComponentChildren => {
    const lesson = LESSONS.find((each) => each.number === number);
    if (!lesson) {
      return (
        <p key={number} class="faint">
          {number}. {title} (needs the flip7 program)
        </p>
      );
    }
    const begun = kept.filter(({ value }) => value.lesson?.number === lesson.number);
    const go = (): void => {
      if (begun.length === 0) return onStart(lessonProject(engine, lesson));
      location.hash = begun[0].id;
      onClose();
    };
    return (
      <Button key={lesson.number} id={`lesson-${lesson.number}`} onPress={go}>
        {lesson.number}. {lesson.title}{" "}
        {begun.some(({ value }) => value.lesson?.isMet) && <b class="better">✓ met</b>}
      </Button>
    );
  };
  return (
    <div class="lessons">
      <h3>The course</h3>
      {CHAPTERS.map(lessonItem)}
    </div>
  );
}

function keptBots(): Kept[] {
  return projects.list().map(({ id, saved, value }) => ({
    id,
    saved,
    summary: `${value.name} (${Object.keys(value.files)[0]})`,
  }));
}

/** Opening files makes a new bot, and runs nothing. */
export function NewBot({ engine, usual, onStart, onClose }: NewProps): ComponentChildren {
  const [refusal, setRefusal] = useState("");
  const open = async ({ currentTarget: field }: { currentTarget: HTMLInputElement }): Promise<void> => {
    try {
      const chosen = [...(field.files ?? [])];
      if (chosen.length === 0) return;
      const { name, files } = await readFiles(chosen);
      onStart(newProject(name.slice(0, LONGEST_NAME), files, usual));
    } catch (error) {
      setRefusal(error instanceof Refusal ? error.message : "That could not be read. Choose it again.");
      field.value = "";
    }
  };
  return (
    <Dialog title="New or open" onClose={onClose}>
      <div class="stack">
        <div class="row">
          <Button id="new-python" look="primary" onPress={() => onStart(starter("python", usual))}>
            New Python bot
          </Button>
          <Button id="new-javascript" look="primary" onPress={() => onStart(starter("javascript", usual))}>
            New JavaScript bot
          </Button>
        </div>
        <div class="row">
          <label class="button chooser">
            Open files or a zip
            <input id="open-files" class="spoken" type="file" multiple onChange={open} />
          </label>
          <label class="button chooser">
            Open a folder
            <input
              id="open-folder"
              class="spoken"
              type="file"
              ref={(field) => void field?.setAttribute("webkitdirectory", "")}
              onChange={open}
            />
          </label>
        </div>
        <Complaint text={refusal} />
        <Earlier title="Your other bots" list={keptBots} />
        <Lessons engine={engine} onStart={onStart} onClose={onClose} />
      </div>
    </Dialog>
  );
}

interface SettingsProps {
  engine: Engine;
  project: Project;
  onChange: (changes: Partial<Project>) => void;
  onDelete: () => void;
  onClose: () => void;
}

function RunFields({ engine, settings }: { engine: Engine; settings: Settings }): ComponentChildren {
  const { catalogue } = engine;
  const [rules, setRules] = useState(settings.setup.rules);
  return (
    <>
      <div class="pair">
        <RulesField catalogue={catalogue} value={rules} onChange={setRules} />
        <TargetField catalogue={catalogue} value={settings.setup.target} onChange={() => {}} />
        <label>
          Games in a run
          <input name="games" type="number" required min={1} max={MOST_GAMES} defaultValue={settings.games} />
        </label>
        <label>
          Seats
          <input
            name="seats"
            type="number"
            required
            min={2}
            max={catalogue.mostSeats}
            defaultValue={settings.setup.seats}
          />
        </label>
      </div>
      <fieldset class="row rivals">
        <legend>Rivals</legend>
        {[...new Set([...catalogue.bots, ...settings.rivals])].map((bot) => (
          <label key={bot} class="check">
            <input type="checkbox" name="rivals" value={bot} defaultChecked={settings.rivals.includes(bot)} />{" "}
            {bot}
          </label>
        ))}
      </fieldset>
      <label>
        Seed, to deal the same cards in every run
        <input name="seed" maxLength={100} placeholder="New cards each time" defaultValue={settings.seed} />
      </label>
    </>
  );
}

export function BotSettings({
  engine,
  project,
  onChange,
  onDelete,
  onClose,
}: SettingsProps): ComponentChildren {
  const [refusal, setRefusal] = useState("");
  const apply = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [rules, name, seed] = ["rules", "name", "seed"].map((key) => String(form.get(key)).trim());
    const [target, seats, games] = ["target", "seats", "games"].map((key) => Number(form.get(key)));
    const rivals = form.getAll("rivals").map(String);
    if (!project.lesson && rivals.length === 0) return setRefusal("Choose at least one rival.");
    const old = project.settings;
    const deck = rules === old.setup.rules ? old.setup.deck : {};
    const setup = project.lesson ? old.setup : orRefusal(() => engine.settle({ rules, target, seats, deck }));
    if (setup instanceof Refusal) return setRefusal(setup.message);
    const settings = project.lesson ? old : { ...old, setup, rivals, games, seed };
    dismiss(() => (onChange({ name: name || project.name, settings }), onClose()));
  };
  return (
    <Dialog title="Settings" onClose={onClose}>
      <form class="stack" onSubmit={apply}>
        <label>
          The bot’s name
          <input name="name" maxLength={LONGEST_NAME} defaultValue={project.name} />
        </label>
        {project.lesson ? (
          <p>A lesson’s goal fixes its rules, rivals and cards.</p>
        ) : (
          <RunFields engine={engine} settings={project.settings} />
        )}
        <Complaint text={refusal} />
        <button id="apply" class="primary">
          Apply
        </button>
        <details>
          <summary>Delete this bot</summary>
          <Button id="delete" look="error" onPress={onDelete}>
            Delete it and all its versions, for good
          </Button>
        </details>
      </form>
    </Dialog>
  );
}

interface FilesProps {
  files: Files;
  /** The file in the editor. */
  shown: string;
  onChange: (files: Files, shown: string) => void;
  onClose: () => void;
}

export function FileChanges({ files, shown, onChange, onClose }: FilesProps): ComponentChildren {
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState("");
  const { [shown]: content, ...others } = files;
  const change = (changed: Files, next: string): void => dismiss(() => (onChange(changed, next), onClose()));
  const add = (to: Files, added: Files[string]): void => {
    // Windows and macOS take Bot.py and bot.py for one file.
    const holds = (outer: string, inner: string): boolean =>
      `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());
    const clashes = Object.keys(to).some((old) => holds(old, name) || holds(name, old));
    if (!isFileName(name)) setRefusal("Type a file's name, such as helper.py.");
    else if (clashes) setRefusal("That name is taken.");
    else change({ ...to, [name]: added }, name);
  };
  return (
    <Dialog title="Files" onClose={onClose}>
      <form class="stack" onSubmit={(event) => (event.preventDefault(), add(files, ""))}>
        <label>
          Name
          <input
            name="file"
            autocapitalize="off"
            value={name}
            onInput={(event) => setName(event.currentTarget.value.trim())}
          />
        </label>
        <Complaint text={refusal} />
        <div class="row">
          <button id="add-file" class="primary">
            Add a file
          </button>
          <Button id="rename-file" look="" onPress={() => add(others, content)}>
            Rename {shown}
          </Button>
          <Button
            id="remove-file"
            look=""
            isOff={Object.keys(others).length === 0}
            onPress={() => change(others, "")}
          >
            Remove {shown}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

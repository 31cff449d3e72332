// Write a bot: opens the bot that the address names, or the latest, or else the Python starter.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Engine, isRefused } from "../engine/engine";
import { loadEngine } from "../engine/load";
import { html } from "../felt/elements.js";
import { dismiss } from "../shell/dialog";
import { isInLeague } from "../shell/league";
import { notify } from "../shell/notices";
import { startPage } from "../shell/page";
import type { Saved } from "../shell/storage";
import { Button, useChanges } from "../shell/widgets";
import { Desk } from "./desk";
import { BotSettings, FileChanges, NewBot } from "./dialogs";
import { packed } from "./files";
import { HandIn } from "./hand_in";
import { CodePane, SidePane } from "./panes";
import { type Project, type Settings, projects } from "./project";
import { starter, usualSettings } from "./starters";
import "./write.css";

type Opened = "new" | "settings" | "files" | "hand-in" | null;

function download({ name, files }: Project): void {
  const file = packed(name, files);
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function canRun(engine: Engine, { setup, rivals, games }: Settings): boolean {
  const bots = [{ name: "" }, ...rivals.map((command) => ({ name: "", command }))];
  return !isRefused(
    () => (engine.rulesOf(setup), engine.call("run_start", { setup, games, bots, seed: "" })),
  );
}

function openDesk(saved: Saved<Project>): Desk {
  saved.putInAddress();
  return new Desk(saved);
}

function firstDesk(engine: Engine, usual: Settings, named: Saved<Project> | null): Desk {
  const saved = named ?? projects.list().at(0) ?? projects.create(starter("python", usual));
  if (!canRun(engine, saved.value.settings)) {
    saved.save({ ...saved.value, settings: usual, lesson: null });
    notify("This bot's settings were damaged, so it has the usual ones now. Its code is as it was.");
  }
  return openDesk(saved);
}

function Toolbar({ desk, onOpen }: { desk: Desk; onOpen: (dialog: Opened) => void }): ComponentChildren {
  const { trial, project } = desk;
  const isRunning = Boolean(trial?.isRunning);
  const begin = (start: () => void): void => {
    start();
    document.querySelector(".side")?.scrollIntoView({ block: "nearest" });
  };
  const said = !trial || isRunning ? "" : trial.fault ? trial.fault.headline : "The results are in.";
  return (
    <div class="toolbar">
      <h1>
        <bdi>{project.name}</bdi>
      </h1>
      <Button id="run" look="primary" onPress={() => (isRunning ? trial?.stop() : begin(() => desk.run()))}>
        {isRunning ? "Stop" : "Run"}
      </Button>
      <Button id="compare" look="" isOff={isRunning} onPress={() => begin(() => desk.compare())}>
        Compare
      </Button>
      {isInLeague() && (
        <Button id="hand-in" look="" onPress={() => onOpen("hand-in")}>
          Hand in
        </Button>
      )}
      <span>
        <Button id="settings" onPress={() => onOpen("settings")}>
          Settings
        </Button>
        <Button id="save" onPress={() => download(project)}>
          Download
        </Button>
        <Button id="new" onPress={() => onOpen("new")}>
          New or open
        </Button>
      </span>
      <p class="spoken" role="status">
        {desk.refusal || said}
      </p>
    </div>
  );
}

function Write({
  engine,
  usual,
  first,
}: {
  engine: Engine;
  usual: Settings;
  first: Desk;
}): ComponentChildren {
  const [desk, setDesk] = useState(first);
  const [dialog, setDialog] = useState<Opened>(null);
  useChanges(desk);
  useLayoutEffect(() => () => desk.close(), [desk]);
  const close = (): void => setDialog(null);
  const start = (project: Project): void =>
    dismiss(() => (setDesk(openDesk(projects.create(project))), close()));
  const remove = (): void =>
    dismiss(() => (desk.saved.remove(), setDesk(firstDesk(engine, usual, null)), close()));
  const { project } = desk;
  return (
    <main class="write" key={desk}>
      <Toolbar desk={desk} onOpen={setDialog} />
      <CodePane desk={desk} onFiles={() => setDialog("files")} />
      <SidePane engine={engine} desk={desk} />
      {dialog === "new" && <NewBot engine={engine} usual={usual} onStart={start} onClose={close} />}
      {dialog === "settings" && (
        <BotSettings
          engine={engine}
          project={project}
          onChange={(changes) => desk.update(changes)}
          onDelete={remove}
          onClose={close}
        />
      )}
      {dialog === "files" && (
        <FileChanges
          files={project.files}
          shown={desk.shown}
          onChange={(files, shown) => desk.replaceFiles(files, shown)}
          onClose={close}
        />
      )}
      {dialog === "hand-in" && <HandIn project={project} onClose={close} />}
    </main>
  );
}

void startPage("write", async () => {
  const engine = await loadEngine();
  const usual = await usualSettings(engine);
  return <Write engine={engine} usual={usual} first={firstDesk(engine, usual, projects.openFromAddress())} />;
});

// The two halves of the page: the code, and the tabs beside it.
import type { ComponentChildren } from "preact";
import rules from "../../docs/rules.md";
import protocol from "../../protocol.md";
import type { Engine } from "../engine/engine";
import { AfterPaint } from "../shell/after_paint";
import { Button, Tabs } from "../shell/widgets";
import type { Desk, Tab } from "./desk";
import { Editor } from "./editor";
import { Review, Watch } from "./games";
import { LessonGuide, Welcome } from "./guides";
import { Markdown } from "./markdown";
import { Results } from "./results";
import { lessonOf } from "./starters";
import { Versions } from "./versions";

export function CodePane({ desk, onFiles }: { desk: Desk; onFiles: () => void }): ComponentChildren {
  const { shown, pointer, project } = desk;
  const text = project.files[shown];
  return (
    <section class="pane code" aria-label="Code">
      <Tabs
        label="Files"
        names={Object.keys(project.files)}
        chosen={shown}
        onChoose={(name) => desk.set({ shown: name })}
      >
        <Button id="files" onPress={onFiles}>
          Files…
        </Button>
      </Tabs>
      {typeof text === "string" ? (
        <AfterPaint key={desk.generation} first={<div class="editor" />}>
          <Editor
            name={shown}
            text={text}
            pointer={pointer?.file === shown ? pointer : null}
            onChange={(changed) => desk.edit(shown, changed)}
            onRun={() => desk.run()}
          />
        </AfterPaint>
      ) : (
        <p class="editor sheet">
          This file is not UTF-8 text, so it is kept as it is. To edit it here, save it as UTF-8 in another
          editor, and open it again.
        </p>
      )}
      <small id="editor-keys">Ctrl-Enter runs. Escape, then Tab, leaves the editor.</small>
    </section>
  );
}

function Sheet({ engine, desk }: { engine: Engine; desk: Desk }): ComponentChildren {
  const { tab, trial, project, refusal } = desk;
  const lesson = lessonOf(project);
  if (tab === "Rules" || tab === "Protocol") return <Markdown text={tab === "Rules" ? rules : protocol} />;
  if (tab === "Lesson") {
    return lesson && <LessonGuide lesson={lesson} isMet={Boolean(project.lesson?.isMet)} />;
  }
  if (tab === "Versions") {
    return (
      <Versions
        project={project}
        isBusy={Boolean(trial?.isRunning)}
        onRestore={(old) => desk.restore(old)}
        onCompare={(old) => desk.compare(old)}
      />
    );
  }
  if (tab === "Results" && refusal) return <p class="banner bad">{refusal}</p>;
  if (!trial) return <Welcome project={project} />;
  if (tab === "Output") {
    return <pre id="output">{trial.output || "Your bot has printed nothing but its answers."}</pre>;
  }
  if (tab === "Games") return <Watch engine={engine} trial={trial} />;
  if (tab === "Review") return <Review engine={engine} trial={trial} />;
  const point = (): void => {
    desk.pointAtFault();
    setTimeout(() => document.querySelector<HTMLElement>(".cm-content")?.focus());
  };
  const show = (name: Tab): void => {
    desk.set({ tab: name });
    document.querySelector<HTMLElement>(`.side [data-tab=${name}]`)?.focus();
  };
  return <Results engine={engine} trial={trial} lesson={lesson} onPoint={point} onShow={show} />;
}

export function SidePane({ engine, desk }: { engine: Engine; desk: Desk }): ComponentChildren {
  const { trial, tab, project } = desk;
  const hasGames = trial?.hasGames;
  const tabs: Tab[] = [
    ...(lessonOf(project) ? (["Lesson"] as const) : []),
    "Results",
    ...(trial ? (["Output"] as const) : []),
    ...(hasGames ? (["Games", "Review"] as const) : []),
    "Versions",
    "Rules",
    "Protocol",
  ];
  return (
    <section class="pane side" aria-label="Results and guides">
      <Tabs label="What to show" names={tabs} chosen={tab} onChoose={(name) => desk.set({ tab: name })} />
      <div class="sheet" key={tab} tabindex={0}>
        <Sheet engine={engine} desk={desk} />
      </div>
    </section>
  );
}

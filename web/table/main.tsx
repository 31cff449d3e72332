// At the table: a scorekeeper for a game with real cards.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Engine, isRefused } from "../engine/engine";
import { loadEngine } from "../engine/load";
import type { Cast } from "../game/story";
import { Dialog, dismiss } from "../shell/dialog";
import { startPage } from "../shell/page";
import type { Saved } from "../shell/storage";
import { Button, Tabs } from "../shell/widgets";
import { Cards } from "./cards";
import { Scores } from "./scores";
import { type Sheet, entered, historyOf, redone, sheets, undone } from "./sheet";
import { StartForm } from "./start_form";
import "./table.css";

interface GameProps {
  engine: Engine;
  saved: Saved<Sheet>;
  onNewGame: () => void;
}

function Game({ engine, saved, onNewGame }: GameProps): ComponentChildren {
  const [sheet, setSheet] = useState(saved.value);
  const followed = useMemo(() => engine.follow(sheet.setup, historyOf(sheet), 0), [sheet.entries]);
  const cast: Cast = {
    rules: engine.rulesOf(sheet.setup),
    target: sheet.setup.target,
    names: sheet.names,
    you: -1,
  };
  const save = (changed: Sheet): void => {
    saved.save(changed);
    setSheet(changed);
  };
  return (
    <main class="playing">
      <h1 class="spoken">At the table</h1>
      <div class="tools">
        <Tabs
          label="What to enter"
          names={["Cards", "Scores"]}
          chosen={sheet.showsCards ? "Cards" : "Scores"}
          onChoose={(name) => save({ ...saved.value, showsCards: name === "Cards" })}
        />
        <Button id="undo" repeats isOff={sheet.entries.length === 0} onPress={() => save(undone(sheet))}>
          Undo
        </Button>
        <Button id="redo" repeats isOff={sheet.undone.length === 0} onPress={() => save(redone(sheet))}>
          Redo
        </Button>
        <Button id="new-game" onPress={onNewGame}>
          <span class="wide">New game</span>
          <span class="narrow">New</span>
        </Button>
      </div>
      {sheet.showsCards ? (
        <Cards
          cast={cast}
          sheet={sheet}
          followed={followed}
          onEnter={(...entries) => save(entered(sheet, ...entries))}
        />
      ) : (
        <Scores
          cast={cast}
          sheet={sheet}
          followed={followed}
          onPoints={(points) => save(entered(sheet, { points }))}
        />
      )}
    </main>
  );
}

function Table({ engine, first }: { engine: Engine; first: Saved<Sheet> | null }): ComponentChildren {
  const [saved, setSaved] = useState(first);
  const [isStarting, setStarting] = useState(false);
  const start = (sheet: Sheet): void => {
    const created = sheets.create(sheet);
    created.putInAddress();
    setSaved(created);
    setStarting(false);
  };
  if (!saved) {
    return (
      <main class="stack narrow-page">
        <h1>At the table</h1>
        <p>
          Playing with real cards? Tap each one as it is turned up, and this keeps the score, counts the pile,
          and gives the odds when you ask.
        </p>
        <div class="panel">
          <StartForm engine={engine} onStart={start} />
        </div>
      </main>
    );
  }
  return (
    <>
      <Game key={saved} engine={engine} saved={saved} onNewGame={() => setStarting(true)} />
      {isStarting && (
        <Dialog title="New game" onClose={() => setStarting(false)}>
          <StartForm engine={engine} last={saved.value} onStart={(sheet) => dismiss(() => start(sheet))} />
        </Dialog>
      )}
    </>
  );
}

/** The sheet that the address names, or else the latest. */
function firstSheet(engine: Engine): Saved<Sheet> | null {
  const saved = location.hash ? sheets.openFromAddress() : sheets.list().at(0);
  if (!saved) return null;
  const { setup, start, entries, undone: taken } = saved.value;
  if (isRefused(() => engine.follow(setup, [start, ...entries, ...[...taken].reverse()]))) {
    saved.setAside();
    return null;
  }
  saved.putInAddress();
  return saved;
}

void startPage("table", async () => {
  const engine = await loadEngine();
  return <Table engine={engine} first={firstSheet(engine)} />;
});

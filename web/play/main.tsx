// Play: opens the game that the address names, or the latest unfinished one, or else deals at once.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Engine, Refusal, orRefusal } from "../engine/engine";
import { loadEngine } from "../engine/load";
import { isInLeague } from "../shell/league";
import { notify } from "../shell/notices";
import { startPage } from "../shell/page";
import { type Saved, randomId } from "../shell/storage";
import { Button, useChanges } from "../shell/widgets";
import { Help, NewGame } from "./dialogs";
import { Ended } from "./ended";
import { asksForSettings, firstLineUp } from "./line_up";
import { Match } from "./match";
import { Playing } from "./playing";
import { type Game, LINK_START, type LineUp, checkGame, gameOfLink, games, preferences } from "./saved";
import "./play.css";

const MOST_KEPT_GAMES = 50;

/** Null if the engine refuses the game, which is then set aside. */
function isOver(engine: Engine, saved: Saved<Game>): boolean | null {
  const checked = orRefusal(() => checkGame(engine, saved.value, saved.value.record));
  if (!(checked instanceof Refusal)) return checked;
  saved.setAside();
  return null;
}

function open(engine: Engine, saved: Saved<Game>): Match {
  saved.putInAddress();
  return new Match(engine, saved);
}

function deal(engine: Engine, { setup, players }: LineUp, seed = randomId() + randomId()): Match {
  for (const old of games.list().slice(MOST_KEPT_GAMES - 1)) old.remove();
  return open(engine, games.create({ setup, players, seed, record: "" }));
}

async function firstMatch(engine: Engine): Promise<Match> {
  const query = new URLSearchParams(location.search);
  const named = games.openFromAddress();
  if (named && isOver(engine, named) !== null) return open(engine, named);
  const lineUp = await firstLineUp(engine, query);
  const latest = asksForSettings(query) ? undefined : games.list().at(0);
  const suits = !isInLeague() || JSON.stringify(latest?.value.setup) === JSON.stringify(lineUp.setup);
  if (latest && suits && isOver(engine, latest) === false) return open(engine, latest);
  return deal(engine, lineUp, query.get("seed") ?? undefined);
}

/** `first` is a match, or somebody else's game from a link. */
function Play({ engine, first }: { engine: Engine; first: Match | Game }): ComponentChildren {
  const [shown, setShown] = useState(first);
  const [dialog, setDialog] = useState<"new" | "help" | null>(null);
  const match = shown instanceof Match ? shown : null;
  const game = shown instanceof Match ? shown.saved.value : shown;
  useChanges(match);
  useLayoutEffect(() => {
    match?.hold(dialog !== null);
    return () => match?.hold(true);
  }, [match, dialog]);

  const close = (): void => setDialog(null);
  const start = (lineUp: LineUp): void => {
    preferences.update((old) => ({ ...old, lineUp }));
    setShown(deal(engine, lineUp));
    close();
  };
  const sameCards = { setup: game.setup, players: game.players.map(({ bot }) => ({ bot, name: "" })) };
  return (
    <>
      {match && match.state !== "over" ? (
        <Playing key={game.seed} match={match}>
          <Button id="help" onPress={() => setDialog("help")}>
            Help
          </Button>
          <Button id="new-game" onPress={() => setDialog("new")}>
            New game
          </Button>
        </Playing>
      ) : (
        <Ended engine={engine} game={game} isOwn={match !== null}>
          <Button
            id="again"
            look="primary"
            onPress={() => setShown(match ? deal(engine, game) : deal(engine, sameCards, game.seed))}
          >
            {match ? "Play again" : "Play these cards yourself"}
          </Button>
          <Button id="new-game" look="second" onPress={() => setDialog("new")}>
            Another game
          </Button>
        </Ended>
      )}
      {dialog === "new" && (
        <NewGame engine={engine} last={match ? game : sameCards} onStart={start} onClose={close} />
      )}
      {dialog === "help" && match && <Help engine={engine} cast={match.cast} onClose={close} />}
    </>
  );
}

void startPage("play", async () => {
  const engine = await loadEngine();
  const isLink = location.hash.startsWith(LINK_START);
  const linked = isLink ? gameOfLink(engine, location.hash) : null;
  if (isLink && !linked) {
    notify("That game's link is damaged or cut short. Ask for it again, and copy all of it.");
  }
  return <Play engine={engine} first={linked ?? (await firstMatch(engine))} />;
});

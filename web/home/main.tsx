// The home page.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadEngine } from "../engine/load";
import type { RuleSet } from "../engine/types";
import type { CardFace } from "../felt/cards.js";
import { PARTS, pageOf } from "../parts.mjs";
import { startPage } from "../shell/page";
import { Card, Fan } from "../shell/widgets";
import "./home.css";

/** These are drawn before the engine has come. */
const SEVEN: CardFace[] = ["3", "12", "5", "9", "2", "11", "7"].map((face) => ({
  name: face,
  title: face,
  class: "number",
  face,
  symbol: null,
}));

function Home(): ComponentChildren {
  const [boxes, setBoxes] = useState<RuleSet[]>([]);
  useEffect(() => {
    void loadEngine().then(({ catalogue }) => setBoxes(catalogue.ruleSets.filter(({ isBox }) => isBox)));
  }, []);
  const pictures = boxes[0]?.cards.filter((card) => card.class !== "number").reverse() ?? [];
  return (
    <main class="stack">
      <section class="felt hero">
        <Fan cards={SEVEN} />
        <div class="pitch">
          <h1>One more card?</h1>
          <p>
            Flip numbers to score, and stop before you flip one twice. Learn Flip 7 in your first game, with
            no account and nothing to install.
          </p>
          <div class="row">
            <a class="button primary" id="play" href="play.html">
              Play now
            </a>
            {boxes.slice(1).map(({ name, title }) => (
              <a key={name} class="button second" href={`play.html?rules=${name}`}>
                <small>The sequel</small> {title}
              </a>
            ))}
          </div>
        </div>
      </section>
      <ul class="parts">
        {PARTS.map((part, index) => (
          <li key={part.name}>
            <a class="panel" href={pageOf(part)}>
              <span aria-hidden="true">
                <Card card={pictures[index]} />
              </span>
              <div>
                <h2>{part.title}</h2>
                <p>{part.summary}</p>
              </div>
            </a>
          </li>
        ))}
      </ul>
      <p class="small-print">
        Everything runs on this device, and works offline. This is a fan project, which the game’s publisher
        has no part in. <a href="licences.txt">Licences</a>
      </p>
    </main>
  );
}

void startPage("home", () => <Home />);

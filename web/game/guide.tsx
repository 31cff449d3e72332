// The rules in brief.
import type { ComponentChildren } from "preact";
import type { Catalogue } from "../engine/types";
import { Card } from "../shell/widgets";
import { type Cast, familyOf, titleOf } from "./story";

/** How a round goes, and what each family of cards does. */
export function Guide({ catalogue, cast }: { catalogue: Catalogue; cast: Cast }): ComponentChildren {
  const cards = cast.rules.cards.filter(({ copies }) => copies > 0);
  return (
    <>
      <p>
        On your turn, <b>hit</b> to flip a card, or <b>stay</b> to stop for this round. A number that you
        already hold <b>busts</b> you. Everybody else scores their cards. Any {catalogue.flip7Numbers} numbers
        in one hand are a <b>Flip 7</b>, which ends the round and adds {catalogue.flip7Bonus}. Once a round
        ends with somebody on {cast.target}, the highest total wins.
      </p>
      <ul class="guide">
        {[...new Set(cards.map(familyOf))].map((family) => {
          const alike = cards.flatMap((card, index) => (familyOf(card) === family ? [index] : []));
          const [first, last] = [alike[0], alike[alike.length - 1]];
          return (
            <li key={family}>
              <Card card={cards[last]} />
              <p>
                <b>{titleOf(cast, last)}</b>
                {first !== last && ` (and so on, down to ${titleOf(cast, first)})`}. {cards[last].help}
              </p>
            </li>
          );
        })}
      </ul>
    </>
  );
}

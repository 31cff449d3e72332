// A knockout as a show for a projector. It goes back and forth between the bracket so far and the next
// match's deciding game. Nothing on the page tells what is still to come: no score, no curve, no menu, and no
// slider, whose length would say how near the end is. #show=3 is the bracket after three matches, and with a
// `step` it is the fourth match's game.

/** @type {[string, number][]} */
const PACES = [
  ["Slow", 1600],
  ["Steady", USUAL_PACE_MS],
  ["Brisk", 350],
  ["Fast", 100],
];

/** @implements {Section} */
class Show {
  id = "show-floor";
  title = "The show";
  heading = html("h2", { tabindex: -1 });
  floor = html("div", {});
  node = html("section", { id: this.id }, this.heading, this.floor);
  table = new CardTable(false);
  stage = html("div", { id: "stage", tabindex: -1, "--seats": DATA.table.seats });
  playback = new Playback(this.stage, (story, step) => this.draw(story, step));
  pace = html("select", { id: "pace" }, ...PACES.map(([name]) => html("option", {}, name)));
  ending = html("div", { id: "ending", role: "status" });
  /** How many matches have been shown. */
  told = 0;

  /** @param {Bracket} bracket */
  constructor(bracket) {
    this.bracket = bracket;
    this.stage.append(
      this.table.node,
      this.ending,
      html("div", { class: "desk" }, this.playback.controls(), html("label", {}, "Pace ", this.pace)),
      keyHints(
        keyHint(["Space"], "play, pause or go on"),
        keyHint(["←", "→"], "step"),
        keyHint(["Shift"], "by rounds"),
      ),
    );
    this.playback.connectMenu(this.pace, () => {
      this.playback.paceMs = PACES[this.pace.selectedIndex][1];
      amendRoute({ pace: this.pace.value });
    });
  }

  refresh() {}

  /** @param {RouteFields} fields */
  link(fields) {
    return linkTo({ show: this.told, pace: currentRoute().get("pace"), ...fields });
  }

  /** @param {URLSearchParams} route */
  follow(route) {
    const decided = this.bracket.matches.findIndex(({ winner }) => winner === null);
    this.told = Math.min(
      wholeFrom(route.get("show"), 0),
      decided < 0 ? this.bracket.matches.length : decided,
    );
    const pace = PACES.find(([name]) => name === route.get("pace")) ?? PACES[1];
    [this.pace.value, this.playback.paceMs] = pace;
    this.playback.pause();
    const match = this.bracket.matches[this.told];
    const replay = deciderOf(match);
    if (replay && route.has("step")) this.showGame(match, replay, wholeFrom(route.get("step"), 0));
    else this.showBracket(replay ? match : null);
  }

  /** @param {Match} match @returns {Child[]} */
  billing(match) {
    const [first, second] = match.sides.map(({ name }) => named(name ?? ""));
    return [`${matchName(this.bracket, match)}: `, first, " against ", second];
  }

  /** @param {?Match} next */
  showBracket(next) {
    const { winner, matches } = this.bracket;
    const isOver = this.told === matches.length;
    this.node.className = isOver ? "over" : "";
    this.heading.replaceChildren(
      ...(next
        ? this.billing(next)
        : isOver
          ? [named(winner ?? ""), " wins the knockout!"]
          : ["The next match is not decided yet."]),
    );
    const onward = next
      ? html(
          "a",
          { id: "onward", class: "button primary", href: this.link({ step: 0 }) },
          "Play the deciding game",
        )
      : html("a", { class: "button", href: "#" }, "Leave the show");
    this.floor.replaceChildren(
      html("div", { class: "invitation" }, onward, ...(next ? [keyHints(keyHint(["Space"], "go on"))] : [])),
      drawBracket(this.bracket, this.told, () => []),
    );
    requestAnimationFrame(() => this.floor.querySelector(".next")?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {Match} match @param {Replay} replay @param {number} step */
  async showGame(match, replay, step) {
    const { told } = this;
    const story = await storyOf(replay);
    if (told !== this.told || !this.node.isConnected) return;
    this.node.className = "playing";
    this.heading.replaceChildren(...this.billing(match));
    this.floor.replaceChildren(this.stage);
    this.playback.story = story;
    this.playback.seek(step);
    this.stage.focus({ preventScroll: true });
  }

  /** @param {Story} story @param {number} step */
  draw(story, step) {
    this.table.show(story, step);
    this.ending.replaceChildren(
      ...(step < this.playback.lastStep
        ? []
        : [
            html("p", {}, ...resultInWords(this.bracket.matches[this.told])),
            html(
              "a",
              { id: "onward", class: "button primary", href: this.link({ show: this.told + 1 }) },
              "Go on",
            ),
          ]),
    );
    amendRoute({ step });
  }

  /** Space alone runs the whole show. @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  actionFor(event) {
    const onward = document.getElementById("onward");
    const isForward = [" ", "ArrowRight", "PageDown"].includes(event.key) && !event.shiftKey;
    // A key that is held down must not run on past an ending.
    if (onward && isForward) return () => event.repeat || onward.click();
    if (!this.stage.isConnected) return;
    return event.key === "PageDown" ? () => this.playback.toggle() : this.playback.actionFor(event);
  }
}

/** @param {Bracket} bracket @returns {View} */
function showView(bracket) {
  const show = new Show(bracket);
  return {
    title: DATA.table.title,
    page: { show: 0 },
    nodes: [show.node],
    sections: [show],
    keys: show,
    showBanner: () => showBanner(pageHeading(DATA.table.title)),
  };
}

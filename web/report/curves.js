// Each seat's chance to win over a game, with a cursor at the frame on show.

const MOST_ROUND_LABELS = 12;

class Curves {
  cursor = html("div", { id: "cursor" });
  node = html("div", { id: "curves", class: "plot", "aria-hidden": "true" });

  /** @param {(share: number) => void} scrub Told how far along the reader points. */
  constructor(scrub) {
    /** @param {MouseEvent} event */
    const point = ({ clientX }) => {
      const { left, width } = this.node.getBoundingClientRect();
      scrub((clientX - left) / width);
    };
    this.node.onclick = point;
    this.node.onpointermove = (event) => event.buttons === 1 && point(event);
  }

  /** @param {Story} story */
  draw({ players, scenes }) {
    const width = scenes.length - 1;
    const starts = scenes.flatMap((scene, step) => (scene.kind === "round" ? [step] : []));
    const rounds = starts.map((from, index) => ({ from, to: starts[index + 1] ?? width }));
    const bands = rounds
      .filter((_, index) => index % 2 === 1)
      .map(({ from, to }) => svg("rect", { class: "band", x: from, width: to - from, y: 0, height: 100 }));
    const curves = players.map(({ colour }, seat) => {
      const points = scenes.map((scene, step) => `${step},${100 - scene.chances[seat]}`).join(" ");
      return svg("polyline", { class: "curve", points, "--colour": colour });
    });
    const every = Math.ceil(rounds.length / MOST_ROUND_LABELS);
    /** @type {Labels} */
    const labels = rounds
      .filter((_, index) => index % every === 0)
      .map(({ from, to }) => [(from + to) / 2 / width, String(scenes[from].round)]);
    this.node.replaceChildren(...plotParts(width, [...bands, ...curves], labels), this.cursor);
  }

  /** Each curve's dot bears its seat's number, as the seat does. @param {Story} story @param {number} step */
  moveCursor({ players, scenes }, step) {
    const at = across(step / (scenes.length - 1));
    const dots = players.map(({ colour }, seat) =>
      html(
        "i",
        { class: "chip", "--at": at, "--level": `${scenes[step].chances[seat]}%`, "--colour": colour },
        `${seat}`,
      ),
    );
    this.cursor.replaceChildren(html("i", { class: "future", "--at": at }), ...dots);
  }
}

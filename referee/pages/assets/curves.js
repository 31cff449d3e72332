// Each seat's chance to win over a game, with a cursor at the frame on show.

const MOST_ROUND_LABELS = 12;

/** @param {Story} story */
function drawCurves({ players, scenes }) {
  const width = scenes.length - 1;
  const starts = scenes.flatMap((scene, step) => (scene.kind === "round" ? [step] : []));
  const rounds = starts.map((from, index) => ({ from, to: starts[index + 1] ?? width }));
  const bands = rounds
    .filter((_, index) => index % 2 === 1)
    .map(({ from, to }) => svg("rect", { class: "band", x: from, width: to - from, y: 0, height: 100 }));
  const curves = players.map(({ colour }, seat) => {
    const points = scenes.map((scene, step) => `${step},${100 - scene.chances[seat] / 10}`).join(" ");
    return svg("polyline", { class: "curve", points, "--colour": colour });
  });
  const every = Math.ceil(rounds.length / MOST_ROUND_LABELS);
  /** @type {[number, string][]} */
  const labels = rounds
    .filter((_, index) => index % every === 0)
    .map(({ from, to }) => [(from + to) / 2, String(scenes[from].round)]);
  byId("curves").replaceChildren(
    ...plotParts(width, [...bands, ...curves], labels),
    html("div", { id: "cursor" }));
}

/** @param {Story} story @param {number} step */
function moveCursor({ players, scenes }, step) {
  const at = across(step / (scenes.length - 1));
  const dots = players.map(({ colour }, seat) => {
    const chance = across(scenes[step].chances[seat] / 1000);
    return html("i", { class: "dot", "--at": at, "--chance": chance, "--colour": colour });
  });
  byId("cursor").replaceChildren(html("i", { class: "future", "--at": at }), ...dots);
}

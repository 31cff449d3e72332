// The replay viewer: which game and step are on show, and the ways to change them.

const PLAY_MS = 800;
const MOST_ROOMY_SEATS = 6;

class Viewer {
  /** @param {Replay[]} replays At least one. */
  constructor(replays) {
    this.replays = replays;
    this.menu = /** @type {HTMLSelectElement} */ (byId("game"));
    this.slider = /** @type {HTMLInputElement} */ (byId("step"));
    this.story = storyOf(replays[0]);
    this.step = 0;
    this.timer = 0;
  }

  get lastStep() {
    return this.story.scenes.length - 1;
  }

  /** @param {number} index Wraps round. */
  open(index) {
    this.menu.selectedIndex = (index + this.replays.length) % this.replays.length;
    this.story = storyOf(this.replays[this.menu.selectedIndex]);
    this.slider.max = String(this.lastStep);
    drawCurves(this.story);
    this.seek(0);
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(0, Math.min(step, this.lastStep));
    this.slider.value = String(this.step);
    showTable(this.story, this.step);
    moveCursor(this.story, this.step);
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.show(step);
  }

  /** Goes to the end of a round, where its cards still lie on the table. @param {1 | -1} direction */
  seekRound(direction) {
    let step = this.step + direction;
    while (step > 0 && step < this.lastStep && this.story.scenes[step].kind !== "score") step += direction;
    this.seek(step);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("play").textContent = "Play";
  }

  togglePlay() {
    if (this.timer) return this.pause();
    byId("play").textContent = "Pause";
    this.show(this.step === this.lastStep ? 0 : this.step + 1);
    this.timer = setInterval(() => {
      this.show(this.step + 1);
      if (this.step === this.lastStep) this.pause();
    }, PLAY_MS);
  }
}

/** Whether the viewer fills enough of the window to take the keys that would scroll it. */
function viewerIsInSight() {
  const { top, bottom, height } = byId("viewer").getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
}

/** @param {Viewer} viewer @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(viewer, { key, shiftKey, ctrlKey, altKey, metaKey, target }) {
  if (ctrlKey || altKey || metaKey || target === byId("rivals-grid") || target === byId("group")) return;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const direction = key === "ArrowLeft" ? -1 : 1;
    return () => (shiftKey ? viewer.seekRound(direction) : viewer.seek(viewer.step + direction));
  }
  if (!viewerIsInSight()) return;
  if (key === "Home") return () => viewer.seek(0);
  if (key === "End") return () => viewer.seek(viewer.lastStep);
  if (key.toLowerCase() === "n") return () => viewer.open(viewer.menu.selectedIndex + 1);
  if (key.toLowerCase() === "p") return () => viewer.open(viewer.menu.selectedIndex - 1);
  if (key === " " && !(target instanceof HTMLButtonElement)) return () => viewer.togglePlay();
}

/** @param {Viewer} viewer */
function connectControls(viewer) {
  viewer.menu.onchange = () => viewer.open(viewer.menu.selectedIndex);
  viewer.slider.oninput = () => viewer.seek(viewer.slider.valueAsNumber);
  byId("previous-round").onclick = () => viewer.seekRound(-1);
  byId("previous").onclick = () => viewer.seek(viewer.step - 1);
  byId("play").onclick = () => viewer.togglePlay();
  byId("next").onclick = () => viewer.seek(viewer.step + 1);
  byId("next-round").onclick = () => viewer.seekRound(1);

  const curves = byId("curves");
  /** @param {MouseEvent} event */
  const scrub = ({ clientX }) => {
    const { left, width } = curves.getBoundingClientRect();
    viewer.seek(Math.round(((clientX - left) / width) * viewer.lastStep));
  };
  curves.onpointerdown = scrub;
  curves.onpointermove = (event) => event.buttons === 1 && scrub(event);

  document.addEventListener("keydown", (event) => {
    const action = actionFor(viewer, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {Replay} replay */
function replayTitle({ game, reason, seats, frames }) {
  const winner = seats[frames[frames.length - 1].seat];
  return `${reason}: game ${game}, won by ${winner?.name ?? "nobody"}`;
}

function showReplays() {
  const { replays, seats } = TOURNAMENT;
  if (replays.length === 0) {
    byId("game").hidden = true;
    byId("viewer").replaceWith(html("p", { class: "panel" }, "There is no game to replay yet."));
    return;
  }
  byId("viewer").classList.toggle("crowded", seats > MOST_ROOMY_SEATS);
  byId("game").append(...replays.map((replay) => html("option", {}, replayTitle(replay))));
  const viewer = new Viewer(replays);
  connectControls(viewer);
  viewer.open(0);
}

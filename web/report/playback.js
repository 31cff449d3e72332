// Stepping and playing through a story, by its buttons and by keys.

const USUAL_PACE_MS = 800;
const YIELDED_KEYS = ["ArrowLeft", "ArrowRight", " "];

class Playback {
  /** @type {?Story} */
  story = null;
  step = 0;
  paceMs = USUAL_PACE_MS;
  timer = 0;

  /**
   * @param {HTMLElement} stage Takes the focus from a button that is clicked, so that Space then plays.
   * @param {(story: Story, step: number) => void} draw
   */
  constructor(stage, draw) {
    this.stage = stage;
    this.draw = draw;
    this.playButton = this.control("play", "Play", () => this.toggle());
  }

  get lastStep() {
    return (this.story?.scenes.length ?? 1) - 1;
  }

  /** @param {string} id @param {Child} label @param {() => void} action @param {Attributes} attributes */
  control(id, label, action, attributes = {}) {
    return button({ id, ...attributes }, label, ({ detail: clicks }) => {
      if (clicks > 0) this.stage.focus({ preventScroll: true });
      this.reveal();
      action();
    });
  }

  /**
   * Once the reader has chosen from the menu, the replay's keys work again. The focus stays only for one who
   * is going through the menu by keys, and then the menu keeps all but those in YIELDED_KEYS.
   * @param {HTMLSelectElement} menu @param {() => void} onChoice
   */
  connectMenu(menu, onChoice) {
    let isByKey = false;
    menu.onkeydown = () => void (isByKey = true);
    menu.onpointerdown = () => void (isByKey = false);
    menu.onblur = () => {
      isByKey = false;
      delete menu.dataset.yields;
    };
    menu.onchange = () => {
      onChoice();
      if (isByKey) {
        menu.dataset.yields = "";
      } else {
        this.stage.focus({ preventScroll: true });
        this.reveal();
      }
    };
  }

  /** Whoever steps wants to see the caption and every seat that fits. */
  reveal() {
    this.stage.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} id @param {string} title @param {string} path @param {() => void} action */
  iconControl(id, title, path, action) {
    const icon = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path }));
    return this.control(id, icon, action, { title, "aria-label": title });
  }

  controls() {
    return html(
      "div",
      { id: "controls" },
      this.iconControl("previous-round", "Previous round", "M11 4 5 10l6 6M16 4l-6 6 6 6", () =>
        this.seekRound(-1),
      ),
      this.iconControl("previous", "Previous step", "m13 4-6 6 6 6", () => this.seek(this.step - 1)),
      this.playButton,
      this.iconControl("next", "Next step", "m7 4 6 6-6 6", () => this.seek(this.step + 1)),
      this.iconControl("next-round", "Next round", "m9 4 6 6-6 6M4 4l6 6-6 6", () => this.seekRound(1)),
    );
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(0, Math.min(step, this.lastStep));
    if (this.story) this.draw(this.story, this.step);
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.show(step);
  }

  /** Goes to the end of a round, where its cards still lie on the table. @param {1 | -1} direction */
  seekRound(direction) {
    let step = this.step + direction;
    while (step > 0 && step < this.lastStep && this.story?.scenes[step].kind !== "score") step += direction;
    this.seek(step);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }

  playOn() {
    if (!this.stage.isConnected) return;
    this.playButton.textContent = "Pause";
    this.timer = setTimeout(() => this.playOn(), this.paceMs);
    this.show(this.step === this.lastStep ? 0 : this.step + 1);
    if (this.step === this.lastStep) this.pause();
  }

  toggle() {
    if (this.timer) this.pause();
    else this.playOn();
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  actionFor({ key, shiftKey, target }) {
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const direction = key === "ArrowLeft" ? -1 : 1;
      return () => (shiftKey ? this.seekRound(direction) : this.seek(this.step + direction));
    }
    if (key === "Home") return () => this.seek(0);
    if (key === " " && !(target instanceof HTMLButtonElement)) return () => this.toggle();
  }
}

/** Whether a key is free for the page's shortcuts: no field, menu or grid has a use for it.
 * @param {KeyboardEvent} event */
function isShortcut({ key, ctrlKey, altKey, metaKey, target, defaultPrevented }) {
  const menus = YIELDED_KEYS.includes(key) ? "select:not([data-yields])" : "select";
  const isTaken =
    target instanceof Element &&
    target.closest(`input:not([type=range]), ${menus}, pre, summary, [role=grid]`);
  return !(ctrlKey || altKey || metaKey || defaultPrevented || isTaken);
}

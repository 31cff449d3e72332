// One game in play. It goes a step at a time, at a pace that a person can follow, and saves each step. The
// cards come from the seed, so a reload can neither lose nor change any.
import type { Engine } from "../engine/engine";
import type { Move, Position, SeatView } from "../engine/types";
import { type Beat, type Cast, beatsOf } from "../game/story";
import type { Saved } from "../shell/storage";
import { type Game, castOf, preferences } from "./saved";
import { type Tip, beatTips, questionTips } from "./tips";

const BEAT_MS = { slow: 1600, normal: 900, fast: 400, instant: 0 };
const SKIPPED_BEAT_MS = 60;

/** Beside the usual. */
function lengthOf({ scenes, scene }: Beat): number {
  if (scenes.length > 1) return 1.6;
  return scene.kind === "round_start" || (scene.kind === "draw" && scene.cause === "deal") ? 0.55 : 1;
}

export class Match {
  readonly cast: Cast;
  beat: Beat;
  position: Position;
  /** What it waits for: its own timer, a tap to go on, or a person's answer. Or the game is over. */
  state: "running" | "paused" | "asking" | "over" = "running";
  tip: Tip | null = null;
  onChange = (): void => {};

  private coming: Beat[] = [];
  private timer = 0;
  private isHeld = true;
  private isSkipping = false;

  constructor(
    private readonly engine: Engine,
    readonly saved: Saved<Game>,
  ) {
    const { setup, record } = saved.value;
    const { latest, position } = engine.follow(setup, [record]);
    this.cast = castOf(engine, saved.value);
    this.position = position;
    this.beat = { scenes: [latest], scene: latest };
    if (position.need === "nothing") this.state = "over";
    else this.show(this.beat);
  }

  /** Stops the clock, as while a dialog is open, or starts it. */
  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    this.wait();
  }

  answer(move: Move): void {
    if (this.state !== "asking") return;
    this.retireTip();
    this.extend(move.mark);
    this.advance();
  }

  goOn(): void {
    if (this.state !== "paused") return;
    const hadTip = this.tip !== null;
    this.retireTip();
    if (hadTip && this.newTip(this.tipsOfBeat())) return this.show(this.beat);
    // A moment passes, so that a double tap cannot answer the question that comes next.
    this.state = "running";
    this.wait(0.4);
    this.onChange();
  }

  /** The bots are playing out a round that every person has left. */
  get isLeftToBots(): boolean {
    const { kind, seats } = this.beat.scene;
    const { players } = this.saved.value;
    const isIn = ({ status }: SeatView, seat: number): boolean =>
      status === "active" && players[seat].bot === null;
    return this.state === "running" && kind !== "round_end" && !seats.some(isIn);
  }

  /** Hurries to the end of the round. */
  skip(): void {
    this.isSkipping = true;
    this.wait();
  }

  stopTips(): void {
    preferences.update((old) => ({ ...old, showsTips: false }));
    this.goOn();
  }

  private tipsOfBeat(): Tip[] {
    return beatTips(this.engine.catalogue, this.cast, this.beat);
  }

  private newTip(tips: Tip[]): Tip | null {
    const { showsTips, tipsSeen } = preferences.get();
    return tips.find(({ topic }) => showsTips && !tipsSeen.includes(topic)) ?? null;
  }

  private retireTip(): void {
    const { tip } = this;
    if (tip) preferences.update((old) => ({ ...old, tipsSeen: [...new Set([...old.tipsSeen, tip.topic])] }));
    this.tip = null;
  }

  private extend(marks: string): void {
    const game = this.saved.value;
    const record = game.record + marks;
    const { scenes, position } = this.engine.follow(game.setup, [record], game.record.length + 1);
    this.saved.save({ ...game, record });
    this.coming = beatsOf(scenes);
    this.position = position;
  }

  private isPersonAsked(): boolean {
    return this.position.moves.length > 0 && this.saved.value.players[this.position.actor].bot === null;
  }

  private advance(): void {
    while (this.coming.length === 0 && this.position.need !== "nothing") {
      const { setup, record, seed, players } = this.saved.value;
      const bots = players.map(({ bot }) => bot);
      const added = this.engine.playOn(setup, record, seed, bots, 1);
      if (!added) return this.ask();
      this.extend(added);
    }
    const beat = this.coming.shift();
    if (beat && beat.scene.kind !== "game_end") return this.show(beat);
    if (beat) this.beat = beat;
    this.state = "over";
    this.onChange();
  }

  private ask(): void {
    this.tip = this.newTip(questionTips(this.engine.catalogue, this.cast, this.beat.scene, this.position));
    this.state = "asking";
    this.onChange();
  }

  private show(beat: Beat): void {
    this.beat = beat;
    if (beat.scene.kind === "round_end") this.isSkipping = false;
    // After a friend's move the question waits, or their double tap would answer it.
    const { seat } = beat.scene;
    const isFriends = seat !== this.position.actor && this.saved.value.players[seat]?.bot === null;
    const isAskedAtOnce =
      this.coming.length === 0 && this.isPersonAsked() && beat.scenes.length === 1 && !isFriends;
    // A question shows the tip about its own card, which saves a tap.
    const isAboutCard = isAskedAtOnce && beat.scene.kind === "draw" && this.position.card === beat.scene.card;
    this.tip = isAboutCard ? null : this.newTip(this.tipsOfBeat());
    this.state = this.tip || beat.scene.kind === "round_end" ? "paused" : "running";
    if (this.state === "running" && isAskedAtOnce) return this.ask();
    this.wait();
    this.onChange();
  }

  private wait(length = lengthOf(this.beat)): void {
    clearTimeout(this.timer);
    if (this.state !== "running" || this.isHeld) return;
    const usual = BEAT_MS[preferences.get().pace] * length;
    const delay = this.isSkipping ? Math.min(usual, SKIPPED_BEAT_MS) : usual;
    this.timer = setTimeout(() => this.advance(), delay);
  }
}

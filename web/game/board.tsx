// The table at one moment, and the ways to answer its question.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Advice, Move, Position, Scene } from "../engine/types";
import { Felt, type LaidCard, type Offer, type SeatLook } from "../felt/felt.js";
import { Card, percent } from "../shell/widgets";
import { type Cast, labelOf } from "./story";
import "./game.css";

const MARKS = ["", "waiting", "repeat", "leaving"];
const COLOURS = ["#e8a200", "#2f8fe0", "#e0508f", "#23a566", "#9a6be8", "#e8672e", "#19a7b5", "#8f9a1f"];

export function colourOf(seat: number): string {
  return COLOURS[seat % COLOURS.length];
}

/** A question that a person is to answer, or has just answered. */
export interface Asking {
  position: Position;
  advice: Advice | null;
  take: (move: Move) => void;
}

function offerFor(cast: Cast, asking: Asking | null, seat: number, card: number): Offer | undefined {
  const index = asking?.position.moves.findIndex((move) => move.seat === seat && move.card === card) ?? -1;
  if (!asking || index < 0) return undefined;
  const { position, advice, take } = asking;
  return {
    label: labelOf(cast, position, position.moves[index]),
    note: advice ? percent(advice.wins[index], card < 0 ? 1 : 0) : undefined,
    isBest: advice?.best === index,
    isDefault: index === 0,
    take: () => take(position.moves[index]),
  };
}

function laidCardOf(cast: Cast, asking: Asking | null, seat: number, card: number, mark: number): LaidCard {
  const face = cast.rules.cards[card];
  const { picked, moves } = asking?.position ?? {};
  if (picked?.seat === seat && picked.card === card) return { card: face, mark: "picked" };
  const offer = mark ? undefined : offerFor(cast, asking, seat, card);
  const look = MARKS[mark] || (face.isHeld ? "" : "played");
  return { card: face, offer, mark: moves?.[0]?.kind === "card" && !offer ? `${look} passed-over` : look };
}

function statusOf(scene: Scene, seat: number): [string, string] {
  const { status, draws, hasForfeited } = scene.seats[seat];
  if (scene.seat === seat && scene.kind === "game_end") return ["winner", "Winner"];
  if (scene.seat === seat && scene.kind === "flip7") return ["flip7", "Flip 7!"];
  if (hasForfeited) return [`${status} forfeited`, "forfeit"];
  return [status, draws > 0 ? `${draws} to flip` : status === "active" ? "" : status];
}

interface BoardProps {
  cast: Cast;
  scene: Scene;
  asking?: Asking | null;
  /** The seat to light up, if not the scene's. */
  actor?: number;
  /** The seat to show nearest and largest. */
  near?: number;
  /** A few words beside each total. */
  notes?: string[];
  /** Buttons for the corner. */
  children?: ComponentChildren;
}

function lookOf({ cast, scene, asking = null, actor, near, notes }: BoardProps, seat: number): SeatLook {
  const { total, points, cards, marks } = scene.seats[seat];
  const [status, statusText] = statusOf(scene, seat);
  return {
    name: cast.names[seat],
    colour: colourOf(seat),
    badge: String(seat + 1),
    total,
    points,
    isBanked: scene.kind === "round_end" || scene.kind === "game_end",
    status: seat === near ? `${status} near` : status,
    statusText,
    note: notes?.[seat],
    isActing: seat === (actor ?? asking?.position.actor ?? scene.seat),
    offer: offerFor(cast, asking, seat, -1),
    cards: cards.map((card, index) => laidCardOf(cast, asking, seat, card, marks[index])),
  };
}

export function Board(props: BoardProps): ComponentChildren {
  const { cast, scene, children } = props;
  const [felt] = useState(() => new Felt());
  const [holder, pile] = [useRef<HTMLDivElement>(null), useRef<HTMLSpanElement>(null)];
  useLayoutEffect(() => holder.current?.append(felt.node), []);
  useLayoutEffect(() => {
    const looks = scene.seats.map((_, seat) => lookOf(props, seat));
    felt.show(looks, cast.target, pile.current);
  });
  return (
    <div class="board">
      <div class="board-top">
        <span class="pile" ref={pile}>
          <Card />
        </span>
        <p>
          <b>Round {scene.round}</b>
          <small>
            to {cast.target} · {scene.pile} cards
          </small>
        </p>
        {children}
      </div>
      <div ref={holder} />
    </div>
  );
}

/**
 * The caption and buttons under a board. Whenever `moment` changes, it brings the acting seat into sight
 * above itself, and moves the focus from a control that has gone or has no use now to the first of `focus`.
 */
export function Dock(props: {
  moment: unknown[];
  focus: string;
  children: ComponentChildren;
}): ComponentChildren {
  const dock = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const felt = dock.current?.parentElement;
    if (!dock.current || !felt) return;
    const isBelow = dock.current.offsetWidth === felt.offsetWidth;
    document.documentElement.style.scrollPadding = `3rem 0 ${isBelow ? dock.current.offsetHeight + 4 : 0}px`;
    felt.querySelector(".seat.acting")?.scrollIntoView({ block: "nearest" });
    const offer = felt.querySelector<HTMLElement>(".offer.default");
    const isLost = document.activeElement === document.body;
    const isFree = isLost || dock.current.contains(document.activeElement);
    if (offer && isFree) offer.focus({ preventScroll: true });
    else if (isLost) felt.querySelector<HTMLElement>(props.focus)?.focus({ preventScroll: true });
  }, props.moment);
  return (
    <div class="dock" ref={dock}>
      {props.children}
    </div>
  );
}

/** The buttons of a turn. They stay between turns, so that the focus does. */
export function TurnButtons({ asking }: { asking: Asking | null }): ComponentChildren {
  return (["hit", "stay"] as const).map((kind) => {
    const index = asking?.position.moves.findIndex((move) => move.kind === kind) ?? -1;
    const advice = index >= 0 && asking?.advice;
    return (
      <button
        key={kind}
        type="button"
        id={kind}
        class={`move ${kind === "hit" ? "primary" : "second"} ${advice && advice.best === index ? "best" : ""}`}
        aria-disabled={index < 0}
        aria-keyshortcuts={kind[0]}
        onClick={() => index >= 0 && asking?.take(asking.position.moves[index])}
      >
        {kind === "hit" ? "Hit" : "Stay"}
        {advice && <small>wins {percent(advice.wins[index], 1)}</small>}
      </button>
    );
  });
}

/** Answers a turn by its first letter. */
export function takeKey(asking: Asking | null, key: string): void {
  const move = asking?.position.moves.find(({ kind }) => kind === { h: "hit", s: "stay" }[key]);
  if (move) asking?.take(move);
}

// Small parts that several pages use.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type CardFace, drawCard, drawCardBack } from "../felt/cards.js";
import { afterPaint } from "./after_paint";

/** A card, or with none its back. */
export function Card({ card }: { card?: CardFace }): ComponentChildren {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(card ? drawCard(card) : drawCardBack()), [card]);
  return <span class="card-holder" ref={holder} />;
}

/** A hand of cards, spread out for show. */
export function Fan({ cards }: { cards: CardFace[] }): ComponentChildren {
  return (
    <div class="fan" aria-hidden="true">
      {cards.map((card, index) => (
        <span key={card.name} style={{ "--place": index - (cards.length - 1) / 2 }}>
          <Card card={card} />
        </span>
      ))}
    </div>
  );
}

/** Why a form was not taken. */
export function Complaint({ text }: { text: string }): ComponentChildren {
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void (text && line.current?.scrollIntoView({ block: "nearest" })), [text]);
  return (
    <p ref={line} class="error" role="alert" hidden={!text}>
      {text}
    </p>
  );
}

interface ButtonProps {
  id: string;
  look?: string;
  /** Unlike a disabled button, one that is off keeps the focus. */
  isOff?: boolean;
  /** Both halves of a double tap count. */
  repeats?: true;
  onPress: () => void;
  children: ComponentChildren;
}

export function Button({
  id,
  look = "quiet",
  isOff = false,
  repeats,
  onPress,
  children,
}: ButtonProps): ComponentChildren {
  return (
    <button
      type="button"
      id={id}
      class={look}
      aria-disabled={isOff}
      data-repeats={repeats}
      onClick={() => isOff || onPress()}
    >
      {children}
    </button>
  );
}

interface TabsProps<Name> {
  label: string;
  names: Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
  children?: ComponentChildren;
}

/** The mark moves to a tab first, since what the tab shows may be slow to draw. */
export function Tabs<Name extends string>(props: TabsProps<Name>): ComponentChildren {
  const [pressed, setPressed] = useState<Name | null>(null);
  const press = (name: Name): void => {
    setPressed(name);
    afterPaint(() => (setPressed(null), props.onChoose(name)));
  };
  return (
    <div class="tab-row" role="group" aria-label={props.label}>
      {props.names.map((name) => (
        <button
          key={name}
          type="button"
          data-tab={name}
          aria-pressed={name === (pressed ?? props.chosen)}
          onClick={() => press(name)}
        >
          {name}
        </button>
      ))}
      {props.children}
    </div>
  );
}

/** Draws the component again whenever `model` says that it has changed. */
export function useChanges(model: { onChange: () => void } | null): void {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    if (model) model.onChange = () => redraw({});
  }, [model]);
}

/** Calls `press` for a plain key that no field or dialog has a use for. */
export function useKeys(press: (key: string) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (!isTaken && !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat) {
        press(event.key.toLowerCase());
      }
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

/** An estimate is never shown as certain. */
export function percent(chance: number, digits = 0): string {
  const least = 10 ** -digits;
  const shown = Number((100 * chance).toFixed(digits));
  if (shown === 0 && chance > 0) return `<${least}%`;
  return shown === 100 && chance < 1 ? `>${100 - least}%` : `${shown.toFixed(digits)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

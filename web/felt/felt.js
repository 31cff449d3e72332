// The seats of a card table, for the site and for the reports' replays. It shows what it is given, and knows
// no rule. Elements last from one call to the next, so that the focus stays and cards can be seen to move.
import { drawCard } from "./cards.js";
import { html } from "./elements.js";

/**
 * @typedef {object} Offer Something that a person may choose.
 * @property {string} label
 * @property {string} [note] Such as its chance to win.
 * @property {boolean} [isBest]
 * @property {boolean} [isDefault]
 * @property {() => void} take
 */

/**
 * @typedef {object} LaidCard
 * @property {import("./cards.js").CardFace} card
 * @property {string} [mark] A class of felt.css: waiting, repeat, leaving, played, picked or passed-over.
 * @property {Offer} [offer]
 */

/**
 * @typedef {object} SeatLook
 * @property {string} name
 * @property {string} colour
 * @property {string} badge What its chip shows.
 * @property {number} total Before this round.
 * @property {number} points
 * @property {boolean} [isBanked] The total has the points in it.
 * @property {string} status A class of felt.css, such as busted. Several may be given.
 * @property {string} statusText
 * @property {string} [note] Such as its chance to win.
 * @property {boolean} [isActing]
 * @property {LaidCard[]} cards
 * @property {Offer} [offer]
 */

const MOST_ROOMY_SEATS = 6;

/** @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/** @param {HTMLElement} node @param {string} text */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Gives `parent` a button for the offer, or takes it away.
 * @param {HTMLElement} parent @param {Offer} [offer]
 */
function showOffer(parent, offer) {
  /** @type {HTMLButtonElement | null} */
  const old = parent.querySelector(":scope > .offer");
  if (!offer) return old?.remove();
  const button = old ?? parent.appendChild(html("button", { type: "button", class: "offer" }));
  button.classList.toggle("best", Boolean(offer.isBest));
  button.classList.toggle("default", Boolean(offer.isDefault));
  button.setAttribute("aria-label", [offer.label, offer.note].filter(Boolean).join(", "));
  button.replaceChildren(...(offer.note ? [html("b", {}, offer.note)] : []));
  button.onclick = offer.take;
}

class SeatBox {
  chip = html("i", { class: "chip", "aria-hidden": "true" });
  name = html("bdi", { class: "name" });
  status = html("span", { class: "status" });
  note = html("small", { class: "chance" });
  points = html("span", { class: "points", title: "Points this round" });
  total = html("span", { class: "total", title: "Banked points" });
  progress = html("div", { class: "progress" }, html("i"), html("i"));
  hand = html("div", { class: "hand" });
  node = html(
    "div",
    { role: "group" },
    html("div", { class: "player" }, this.chip, this.name, this.status, this.note, this.total),
    this.progress,
    html("div", { class: "holding" }, this.hand, this.points),
  );
  /** By the card's name, and which copy of it. @type {Map<string, HTMLElement>} */
  slots = new Map();

  /** @param {SeatLook} look @param {number} target */
  showScore(look, target) {
    const { node, progress } = this;
    const before = look.isBanked ? look.total - look.points : look.total;
    node.className = `seat ${look.status} ${look.isActing ? "acting" : ""}`;
    node.style.setProperty("--colour", look.colour);
    node.setAttribute("aria-current", String(Boolean(look.isActing)));
    node.setAttribute("aria-label", `${look.name}: ${look.total} banked, ${look.points} this round`);
    progress.style.setProperty("--banked", String(Math.max(0, before + Math.min(0, look.points)) / target));
    progress.style.setProperty("--held", String(Math.max(0, look.points) / target));
    setText(this.chip, look.badge);
    setText(this.name, look.name);
    setText(this.status, look.statusText);
    setText(this.note, look.note ?? "");
    setText(this.total, String(look.total).replace("-", "−"));
    setText(this.points, look.cards.length || look.points ? signed(look.points) : "");
    showOffer(node, look.offer);
  }

  /** Returns the slots that came and went, each with its card's name. @param {LaidCard[]} cards */
  showHand(cards) {
    const old = this.slots;
    /** @type {[string, HTMLElement][]} */
    const came = [];
    this.slots = new Map();
    for (const { card, mark = "", offer } of cards) {
      let key = card.name;
      while (this.slots.has(key)) key += " ";
      const slot = old.get(key) ?? html("span", {}, drawCard(card));
      if (!old.delete(key)) came.push([card.name, slot]);
      slot.className = `slot ${mark}`;
      showOffer(slot, offer);
      this.slots.set(key, slot);
    }
    return { came, went: [...old].map(([key, slot]) => ({ name: key.trim(), slot })) };
  }

  layOut() {
    const slots = [...this.slots.values()];
    this.hand.style.setProperty("--cards", String(Math.max(slots.length, 1)));
    slots.forEach((slot, index) => {
      if (this.hand.children[index] !== slot) this.hand.insertBefore(slot, this.hand.children[index] ?? null);
    });
    while (this.hand.children.length > slots.length) this.hand.lastElementChild?.remove();
  }
}

/** @param {HTMLElement} slot @param {DOMRect | undefined} from */
function flyIn(slot, from) {
  const to = slot.getBoundingClientRect();
  const start = from ? `translate(${from.x - to.x}px, ${from.y - to.y}px)` : "";
  slot.animate([{ transform: `${start} scaleX(0.15)`, zIndex: 2 }, { zIndex: 2 }], {
    duration: 320,
    easing: "cubic-bezier(.2, .8, .3, 1)",
  });
}

export class Felt {
  node = html("div", { class: "seats", role: "group", "aria-label": "Seats" });
  /** @type {SeatBox[]} */
  boxes = [];

  /**
   * @param {SeatLook[]} seats
   * @param {number} target @param {Element | null} [pile] Where new cards fly from.
   */
  show(seats, target, pile) {
    if (this.boxes.length !== seats.length) {
      this.boxes = seats.map(() => new SeatBox());
      this.node.replaceChildren(...this.boxes.map((box) => box.node));
      this.node.classList.toggle("crowded", seats.length > MOST_ROOMY_SEATS);
    }
    const changes = seats.map((look, seat) => {
      this.boxes[seat].showScore(look, target);
      return this.boxes[seat].showHand(look.cards);
    });
    // More than a swap's worth of new cards is a jump to another moment, and not a move.
    const came = changes.flatMap((change) => change.came);
    const isMove = came.length <= 2 && matchMedia("(prefers-reduced-motion: no-preference)").matches;
    const went = changes.flatMap((change) => change.went);
    const flights = (isMove ? came : []).map(([name, slot]) => {
      const origin = went.find((gone) => gone.name === name)?.slot ?? pile;
      return { slot, from: origin?.getBoundingClientRect() };
    });
    for (const box of this.boxes) box.layOut();
    for (const { slot, from } of flights) flyIn(slot, from);
  }
}

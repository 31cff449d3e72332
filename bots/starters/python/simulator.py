"""The whole game of Flip 7, under both rule sets, for bots that search or learn. It stands alone.

A Position always says what it needs next, and `step` supplies it. This plays one out at random:

    future = Position.from_question(question)       # or Position.new_game(seats=4), or position.copy()
    while future.need != "nothing":
        future.step(future.random_card(rng) if future.need == "card" else rng.choice(future.legal_moves()))
    print(future.winner())

Cards go by their names in the protocol: "0" to "12", "+2" to "+10", "x2", "freeze", "flip_three" and
"second_chance". A move is "stay", "hit" or a seat's number.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Union

Move = Union[str, int]
Question = dict[str, Any]
Hand = frozenset[str]
Pile = dict[str, int]  # How many it holds of every card. Its order is never known.

NUMBERS = {str(value): value for value in range(13)}
PLUSES = {f"+{value}": value for value in (2, 4, 6, 8, 10)}
ACTIONS = ("freeze", "flip_three", "second_chance")
FULL_DECK: Pile = {
    **{card: max(value, 1) for card, value in NUMBERS.items()},
    **dict.fromkeys([*PLUSES, "x2"], 1),
    **dict.fromkeys(ACTIONS, 3),
}
EMPTY_PILE: Pile = dict.fromkeys(FULL_DECK, 0)
FLIP7_BONUS = 15


def is_flip7(hand: Hand) -> bool:
    return len(hand) >= 7 and len(hand & NUMBERS.keys()) == 7


@lru_cache(maxsize=1 << 16)
def hand_points(hand: Hand) -> int:
    numbers = sum(NUMBERS.get(card, 0) for card in hand) * (2 if "x2" in hand else 1)
    return numbers + sum(PLUSES.get(card, 0) for card in hand) + FLIP7_BONUS * is_flip7(hand)


@dataclass
class Player:
    total: int = 0  # Banked in earlier rounds.
    hand: Hand = frozenset()
    status: str = "active"  # Or "stayed", "frozen" or "busted".
    forfeited: bool = False

    @property
    def points(self) -> int:
        """What the hand scores now."""
        return 0 if self.status == "busted" else hand_points(self.hand)


@dataclass
class FlipThree:
    seat: int
    draws: int = 3  # Still to make.
    cards: tuple[str, ...] = ()  # Action cards set aside, still to play.


@dataclass
class Position:
    players: list[Player]
    deck: Pile
    discard: Pile
    rules: str = "classic"  # Or "revised".
    target: int = 200
    round: int = 0
    dealer: int = 0
    phase: str = "deal"  # Or "play".
    turn: int = 0  # Whose deal slot or turn is being played out.
    need: str = "card"  # Or an answer to a "turn" or "target" question, or "nothing" once the game is over.
    actor: int = 0  # Who draws or answers next. In a question, that is you.
    card: str = ""  # What a "target" question is about.
    pending: list[FlipThree] = field(default_factory=list)  # Innermost first.
    spent: list[str] = field(default_factory=list)  # On the table but in no hand, in FULL_DECK's order.
    rand: int = field(default=0, compare=False)  # From the question: seed any randomness with it.

    @staticmethod
    def new_game(seats: int, rules: str = "classic", target: int = 200, deck: Pile | None = None) -> Position:
        """`deck` names the cards of which there are fewer copies than usual, as in {"freeze": 1}."""
        if rules not in ("classic", "revised"):
            raise ValueError(f"the rules are 'classic' or 'revised', not {rules!r}")
        if not 1 <= seats <= 18:
            raise ValueError(f"a table has 1 to 18 seats, not {seats}")
        for card, copies in (deck or {}).items():
            if card in NUMBERS or not 0 <= copies <= FULL_DECK.get(card, -1):
                raise ValueError(f"a deck cannot have {copies} of {card!r}")
        players = [Player() for _ in range(seats)]
        position = Position(players, {**FULL_DECK, **(deck or {})}, dict(EMPTY_PILE), rules, target)
        position._start_round(dealer=seats - 1)
        return position

    @staticmethod
    def from_question(question: Question) -> Position:
        return Position(
            players=[_read_player(player) for player in question["players"]],
            deck=_read_pile(question["deck"]), discard=_read_pile(question["discard"]),
            rules=question["rules"]["set"], target=question["rules"]["target"],
            round=question["round"], dealer=question["dealer"], phase=question["phase"],
            turn=question["turn"], need=question["type"], actor=question["you"],
            card=question.get("card", ""), spent=list(question["spent"]), rand=question.get("rand", 0),
            pending=[FlipThree(one["seat"], one["draws"], tuple(one["cards"]))
                     for one in question["pending"]])

    def to_question(self) -> Question:
        """What the referee would ask here, less `id`, `game`, `time_ms`, `more` and `rand`."""
        if self.need not in ("turn", "target"):
            raise ValueError(f"nobody is asked in a position whose need is {self.need!r}")
        return {
            "type": self.need, "you": self.actor, **({"card": self.card} if self.card else {}),
            "legal": self.legal_moves(), "rules": {"set": self.rules, "target": self.target},
            "round": self.round, "dealer": self.dealer, "phase": self.phase, "turn": self.turn,
            "pending": [{"seat": one.seat, "draws": one.draws, "cards": list(one.cards)}
                        for one in self.pending],
            "spent": list(self.spent), "players": [_write_player(player) for player in self.players],
            "deck": _write_pile(self.deck), "discard": _write_pile(self.discard)}

    def copy(self) -> Position:
        players = [Player(one.total, one.hand, one.status, one.forfeited) for one in self.players]
        return replace(self, players=players, deck=dict(self.deck), discard=dict(self.discard),
                       pending=[replace(one) for one in self.pending], spent=list(self.spent))

    @property
    def me(self) -> Player:
        return self.players[self.actor]

    def legal_moves(self) -> list[Move]:
        """The harmless default comes first. Empty unless a question is due."""
        if self.need == "target":
            return [*self._targets(self.card, self.actor)]
        return ["stay", "hit"] if self.need == "turn" else []

    def odds(self) -> dict[str, float]:
        """The chance of each card that can be drawn next."""
        size = sum(self.deck.values())
        return {card: copies / size for card, copies in self.deck.items() if copies}

    def random_card(self, rng: random.Random) -> str:
        """Picks a card by its odds, for `step` to draw."""
        return rng.choices(list(self.deck), list(self.deck.values()))[0]

    def winner(self) -> int | None:
        """The highest total among those who have not forfeited, and the lowest seat among equals."""
        seats = [seat for seat, player in enumerate(self.players) if not player.forfeited]
        return max(seats, key=lambda seat: self.players[seat].total) if seats else None

    def step(self, what: Move) -> None:
        """Takes the card or the move that is needed, and plays on in place until the next need."""
        if self.need == "card" and isinstance(what, str) and self.deck.get(what):
            self._draw(what)
        elif what not in self.legal_moves():
            raise ValueError(f"{what!r} is not possible in this position, whose need is {self.need!r}")
        elif what == "hit":
            self.need = "card"
        elif what == "stay":
            self.me.status = "stayed"
            self._advance()
        else:
            card, self.card = self.card, ""
            self._apply_action(card, int(what))
            self._advance()

    def _draw(self, card: str) -> None:
        player = self.me
        self.deck[card] -= 1
        if self.pending:
            self.pending[0].draws -= 1
        if card in ACTIONS:
            if self.pending and not (self.rules == "revised" and card == "second_chance"):
                self.pending[0].cards += (card,)
            elif not self._play_action(card, self.actor):
                return
        elif player.status == "busted":
            self._spend(card)
        elif card in player.hand:
            self._draw_repeat(card)
        else:
            player.hand |= {card}
            if is_flip7(player.hand):
                self._end_round()
                return
        self._advance()

    def _draw_repeat(self, card: str) -> None:
        if "second_chance" in self.me.hand:
            self.me.hand -= {"second_chance"}
            self._discard("second_chance", card)
            return
        self._spend(card)
        self.me.status = "busted"
        for flip in self.pending:
            if self.rules == "revised" and flip.seat == self.actor:
                self._discard(*flip.cards)
                flip.draws, flip.cards = 0, ()

    def _active_from(self, first: int) -> list[int]:
        """The active seats in turn order."""
        seats = [*range(first, len(self.players)), *range(first)]
        return [seat for seat in seats if self.players[seat].status == "active"]

    def _targets(self, card: str, seat: int) -> list[int]:
        if card != "second_chance":
            return self._active_from(seat + 1)
        return [other for other in self._active_from(seat) if card not in self.players[other].hand]

    def _play_action(self, card: str, seat: int) -> bool:
        """False if play has stopped, to ask for a target."""
        targets = self._targets(card, seat)
        if card == "second_chance" and (card in self.players[seat].hand) == (self.rules == "classic"):
            # No choice: the classic rules pass a spare one on, and the revised ones keep a first one.
            targets = targets[:1]
        if len(targets) > 1:
            self.card = card
            self._await("target", seat)
            return False
        if targets:
            self._apply_action(card, targets[0])
        else:
            self._discard(card)
        return True

    def _apply_action(self, card: str, target: int) -> None:
        if card == "second_chance":
            self.players[target].hand |= {card}
            return
        self._spend(card)
        if card == "freeze":
            self.players[target].status = "frozen"
        else:
            self.pending.insert(0, FlipThree(target))

    def _drop_finished_flips(self) -> list[FlipThree]:
        self.pending = [flip for flip in self.pending if flip.draws or flip.cards]
        return self.pending

    def _advance(self) -> None:
        while self.pending and self._drop_finished_flips():
            flip = self.pending[0]
            if flip.draws:
                self._await("card", flip.seat)
                return
            card, flip.cards = flip.cards[0], flip.cards[1:]
            if not self._play_action(card, flip.seat):
                return
        while self.phase == "deal" and self.turn != self.dealer:
            self.turn = (self.turn + 1) % len(self.players)
            if self.players[self.turn].status == "active":
                self._await("card", self.turn)
                return
        active = self._active_from(self.turn + 1)
        if not active:
            self._end_round()
            return
        self.phase, self.turn = "play", active[0]
        must_hit = self.rules == "revised" and not self.players[self.turn].hand
        self._await("card" if must_hit else "turn", self.turn)

    def _await(self, need: str, seat: int) -> None:
        self.need, self.actor = need, seat
        if self.pending:
            self._drop_finished_flips()
        if any(self.deck.values()):
            return
        if any(self.discard[card] for card in NUMBERS):
            self.deck, self.discard = self.discard, dict(EMPTY_PILE)
        else:
            self._end_round()

    def _spend(self, card: str) -> None:
        self.spent = sorted([*self.spent, card], key=list(FULL_DECK).index)

    def _discard(self, *cards: str) -> None:
        for card in cards:
            self.discard[card] += 1

    def _end_round(self) -> None:
        self._discard(*self.spent, *(card for flip in self.pending for card in flip.cards))
        if self.card:
            self._discard(self.card)
        self.spent, self.pending, self.card = [], [], ""
        for player in self.players:
            self._discard(*player.hand)
            player.total += player.points
            player.hand, player.status = frozenset(), "active"
        totals = [player.total for player in self.players]
        if max(totals) >= self.target and totals.count(max(totals)) == 1:
            self.need = "nothing"
        else:
            self._start_round((self.dealer + 1) % len(self.players))

    def _start_round(self, dealer: int) -> None:
        self.round += 1
        self.dealer, self.phase, self.turn = dealer, "deal", (dealer + 1) % len(self.players)
        self._await("card", self.turn)


_NUMBER_NAMES = list(NUMBERS)


def _read_player(fields: Question) -> Player:
    hand = [_NUMBER_NAMES[value] for value in fields["numbers"]] + [f"+{value}" for value in fields["plus"]]
    hand += [card for card in ("x2", "second_chance") if fields[card]]
    return Player(fields["total"], frozenset(hand), fields["status"], fields["forfeited"])


def _write_player(player: Player) -> Question:
    return {
        "total": player.total, "points": player.points, "status": player.status,
        "numbers": sorted([NUMBERS[card] for card in player.hand if card in NUMBERS]),
        "plus": sorted([PLUSES[card] for card in player.hand if card in PLUSES]),
        "x2": "x2" in player.hand, "second_chance": "second_chance" in player.hand,
        "forfeited": player.forfeited}


def _read_pile(fields: Question) -> Pile:
    pile = dict(EMPTY_PILE)
    pile.update(zip(NUMBERS, fields["counts"]))
    for value in fields["plus"]:
        pile[f"+{value}"] = 1
    for card in ("x2", *ACTIONS):
        pile[card] = fields[card]
    return pile


def _write_pile(pile: Pile) -> Question:
    return {
        "size": sum(pile.values()), "counts": [pile[card] for card in NUMBERS],
        "plus": [value for card, value in PLUSES.items() if pile[card]],
        **{card: pile[card] for card in ("x2", *ACTIONS)}}

"""Flip 7 and its sequel, With a Vengeance, for bots that search or learn. This file stands alone.

A Position always says what it needs next, and `step` supplies it. This plays one out at random:

    future = Position.from_question(question)       # or Position.new_game(seats=4), or position.copy()
    while future.need != "nothing":
        future.step(future.random_card(rng) if future.need == "card" else rng.choice(future.legal_moves()))
    print(future.winner())

Cards go by their names in the protocol, which FULL_DECK and SEQUEL_DECK list. A move is "stay", "hit", a
seat's number or, in the sequel, a seat's card, such as "2:lucky_13".

Position holds what the two games share. FirstGame and Sequel, below it, hold the rules of each.
"""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Union

Move = Union[str, int]
Question = dict[str, Any]
Hand = frozenset[str]
Pile = dict[str, int]  # How many it holds of every card. Its order is never known.

FLIP7_BONUS = 15

NUMBERS = {str(value): value for value in range(13)}
PLUSES = {f"+{value}": value for value in (2, 4, 6, 8, 10)}
ACTIONS = ("freeze", "flip_three", "second_chance")
FULL_DECK: Pile = {
    **{card: max(value, 1) for card, value in NUMBERS.items()},
    **dict.fromkeys([*PLUSES, "x2"], 1),
    **dict.fromkeys(ACTIONS, 3),
}

SEQUEL_NUMBERS = {**NUMBERS, "13": 13, "unlucky_7": 7, "lucky_13": 13}
MINUSES = {f"-{value}": value for value in (2, 4, 6, 8, 10)}
FORCED_DRAWS = {"just_one_more": 1, "flip_four": 4}
CARD_ACTIONS = ("swap", "steal", "discard")
SEQUEL_DECK: Pile = {
    **{card: max(value, 1) for card, value in NUMBERS.items()}, "7": 6, "13": 12,
    **dict.fromkeys(["unlucky_7", "lucky_13", *MINUSES, "half"], 1),
    **dict.fromkeys([*FORCED_DRAWS, *CARD_ACTIONS], 2),
}


def is_flip7(hand: Hand) -> bool:
    return len(hand) >= 7 and len(hand & SEQUEL_NUMBERS.keys()) == 7


@lru_cache(maxsize=1 << 16)
def hand_points(hand: Hand, rules: str = "classic", busted: bool = False) -> int:
    bonus = FLIP7_BONUS * is_flip7(hand)
    numbers = sum(SEQUEL_NUMBERS.get(card, 0) for card in hand)
    if rules in FirstGame.RULE_SETS:
        pluses = sum(PLUSES.get(card, 0) for card in hand)
        return 0 if busted else numbers * (2 if "x2" in hand else 1) + pluses + bonus
    minuses = sum(MINUSES.get(card, 0) for card in hand)
    if busted:
        return -minuses if rules == "brutal" else 0
    if "0" in hand and not bonus:
        return 0
    points = numbers // (2 if "half" in hand else 1) - minuses
    return (points if rules == "brutal" else max(points, 0)) + bonus


@dataclass
class Player:
    total: int = 0  # Banked in earlier rounds.
    hand: Hand = frozenset()
    status: str = "active"  # Or "stayed", "frozen" or "busted".
    forfeited: bool = False
    _rules: str = field(default="classic", compare=False, repr=False)

    @property
    def points(self) -> int:
        """What the hand scores now."""
        return hand_points(self.hand, self._rules, self.status == "busted")


@dataclass
class Pending:
    """An unfinished Flip Three, Flip Four or Just One More."""

    seat: int
    draws: int = 3  # Still to make.
    cards: tuple[str, ...] = ()  # Set aside, still to play.
    card: str = "flip_three"


@dataclass
class Position(ABC):
    players: list[Player]
    deck: Pile
    discard: Pile
    rules: str = "classic"  # Or "revised"; or, in the sequel, "vengeance" or "brutal".
    target: int = 200
    round: int = 0
    dealer: int = 0
    phase: str = "deal"  # Or "play".
    turn: int = 0  # Whose deal slot or turn is being played out.
    need: str = "card"  # Or an answer to a "turn" or "target" question, or "nothing" once the game is over.
    actor: int = 0  # Who draws or answers next. In a question, that is you.
    card: str = ""  # What a "target" question is about.
    pending: list[Pending] = field(default_factory=list)  # Innermost first.
    spent: list[str] = field(default_factory=list)  # On the table but in no hand, in the deck's order.
    rand: int = field(default=0, compare=False)  # From the question: seed any randomness with it.
    pick: str = ""  # In the sequel, whether a "target" question asks for a "seat" or a "card".
    picked: str = ""  # In a Swap's second question, the first move.

    RULE_SETS: ClassVar[tuple[str, str]]
    _DECK: ClassVar[Pile]
    _PLAIN: ClassVar[list[str]]  # The numbers that a pile's `counts` lists.
    _MODIFIERS: ClassVar[tuple[str, dict[str, int]]]  # A question's field for these cards, and their values.
    _FLAGS: ClassVar[tuple[str, ...]]  # The cards that a question gives as true or false in a hand.
    _NAMED: ClassVar[tuple[str, ...]]  # The cards that it counts by name in a pile.

    @staticmethod
    def new_game(seats: int, rules: str = "classic", target: int = 200, deck: Pile | None = None) -> Position:
        """`deck` names the cards of which there are fewer copies than usual, as in {"freeze": 1}."""
        edition = _edition(rules)
        if not 1 <= seats <= 18:
            raise ValueError(f"a table has 1 to 18 seats, not {seats}")
        for card, copies in (deck or {}).items():
            if card in SEQUEL_NUMBERS or not 0 <= copies <= edition._DECK.get(card, -1):
                raise ValueError(f"a deck cannot have {copies} of {card!r}")
        position = edition([Player(_rules=rules) for _ in range(seats)], {**edition._DECK, **(deck or {})},
                           dict.fromkeys(edition._DECK, 0), rules, target)
        position._start_round(dealer=seats - 1)
        return position

    @staticmethod
    def from_question(question: Question) -> Position:
        rules = question["rules"]["set"]
        edition = _edition(rules)
        return edition(
            players=[edition._read_player(player, rules) for player in question["players"]],
            deck=edition._read_pile(question["deck"]), discard=edition._read_pile(question["discard"]),
            rules=rules, target=question["rules"]["target"],
            round=question["round"], dealer=question["dealer"], phase=question["phase"],
            turn=question["turn"], need=question["type"], actor=question["you"],
            card=question.get("card", ""), spent=list(question["spent"]), rand=question.get("rand", 0),
            pick=question.get("pick", ""), picked=question.get("picked", ""),
            pending=[Pending(one["seat"], one["draws"], tuple(one["cards"]), one.get("card", "flip_three"))
                     for one in question["pending"]])

    def to_question(self) -> Question:
        """What the referee would ask here, less `id`, `game`, `time_ms`, `more` and `rand`."""
        if self.need not in ("turn", "target"):
            raise ValueError(f"nobody is asked in a position whose need is {self.need!r}")
        about = {"card": self.card, "pick": self.pick, "picked": self.picked}
        return {
            "type": self.need, "you": self.actor, **{name: value for name, value in about.items() if value},
            "legal": self.legal_moves(), "rules": {"set": self.rules, "target": self.target},
            "round": self.round, "dealer": self.dealer, "phase": self.phase, "turn": self.turn,
            "pending": [{"seat": one.seat, **({"card": one.card} if one.card in FORCED_DRAWS else {}),
                         "draws": one.draws, "cards": list(one.cards)} for one in self.pending],
            "spent": list(self.spent), "players": [self._write_player(player) for player in self.players],
            "deck": self._write_pile(self.deck), "discard": self._write_pile(self.discard)}

    def copy(self) -> Position:
        players = [Player(one.total, one.hand, one.status, one.forfeited, self.rules) for one in self.players]
        return replace(self, players=players, deck=dict(self.deck), discard=dict(self.discard),
                       pending=[replace(one) for one in self.pending], spent=list(self.spent))

    @property
    def me(self) -> Player:
        return self.players[self.actor]

    def legal_moves(self) -> list[Move]:
        """A fair default comes first. Empty unless a question is due."""
        if self.need == "target":
            return self._targets()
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
            self.deck[what] -= 1
            if self.pending:
                self.pending[0].draws -= 1
            plays_on = self._draw(what)
        elif what not in self.legal_moves():
            raise ValueError(f"{what!r} is not possible in this position, whose need is {self.need!r}")
        elif what == "hit":
            self.need, plays_on = "card", False
        elif what == "stay":
            self.me.status, plays_on = "stayed", True
        else:
            plays_on = self._choose(what)
        if plays_on:
            self._advance()

    # Each game's own rules. Those that play return False if play has stopped: to ask, or at a round's end.

    @abstractmethod
    def _draw(self, card: str) -> bool:
        """The actor has drawn this card."""

    @abstractmethod
    def _play(self, card: str, seat: int) -> bool:
        """This seat is to give the card to somebody."""

    @abstractmethod
    def _targets(self) -> list[Move]:
        """What the actor may answer about `card`."""

    @abstractmethod
    def _choose(self, move: Move) -> bool:
        """The actor has answered about `card`."""

    @abstractmethod
    def _must_hit(self, hand: Hand) -> bool:
        """Whether a player with this hand hits unasked."""

    @abstractmethod
    def _can_shuffle(self) -> bool:
        """Whether the discards can become the pile."""

    def _is_over(self) -> bool:
        totals = [player.total for player in self.players]
        return max(totals) >= self.target and totals.count(max(totals)) == 1

    # The order of play.

    def _seats_from(self, first: int) -> list[int]:
        return [*range(first, len(self.players)), *range(first)]

    def _active_from(self, first: int) -> list[int]:
        return [seat for seat in self._seats_from(first) if self.players[seat].status == "active"]

    def _advance(self) -> None:
        while self.pending:
            flip = self.pending[0]
            if flip.draws:
                return self._await("card", flip.seat)
            if flip.cards:
                card, flip.cards = flip.cards[0], flip.cards[1:]
                if not self._play(card, flip.seat):
                    return None
            elif self.pending.pop(0).card == "just_one_more" and self.players[flip.seat].status == "active":
                self.players[flip.seat].status = "stayed"
        while self.phase == "deal" and self.turn != self.dealer:
            self.turn = (self.turn + 1) % len(self.players)
            if self.players[self.turn].status == "active":
                return self._await("card", self.turn)
        active = self._active_from(self.turn + 1)
        if not active:
            return self._end_round()
        self.phase, self.turn = "play", active[0]
        return self._await("card" if self._must_hit(self.players[self.turn].hand) else "turn", self.turn)

    def _await(self, need: str, seat: int) -> None:
        self.need, self.actor = need, seat
        if self.pending:
            self.pending = [one for one in self.pending
                            if one.draws or one.cards or one.card == "just_one_more"]
        if any(self.deck.values()):
            return
        if self._can_shuffle():
            self.deck, self.discard = self.discard, dict.fromkeys(self._DECK, 0)
        else:
            self._end_round()

    def _spend(self, *cards: str) -> None:
        self.spent = sorted([*self.spent, *cards], key=list(self._DECK).index)

    def _discard(self, *cards: str) -> None:
        for card in cards:
            self.discard[card] += 1

    def _end_round(self) -> None:
        self._discard(*self.spent, *(card for flip in self.pending for card in flip.cards))
        if self.card in self._DECK:
            self._discard(self.card)
        self.spent, self.pending, self.card, self.pick, self.picked = [], [], "", "", ""
        for player in self.players:
            self._discard(*player.hand)
            player.total += player.points
            player.hand, player.status = frozenset(), "active"
        if self._is_over():
            self.need = "nothing"
        else:
            self._start_round((self.dealer + 1) % len(self.players))

    def _start_round(self, dealer: int) -> None:
        self.round += 1
        self.dealer, self.phase, self.turn = dealer, "deal", (dealer + 1) % len(self.players)
        self._await("card", self.turn)

    # Hands and piles as the protocol writes them.

    @classmethod
    def _read_player(cls, fields: Question, rules: str) -> Player:
        hand = [cls._PLAIN[value] for value in fields["numbers"]] + cls._read_modifiers(fields)
        for card in cls._FLAGS:
            if fields[card]:
                hand.append(card)
                if card in SEQUEL_NUMBERS:  # It is among `numbers` too.
                    hand.remove(str(SEQUEL_NUMBERS[card]))
        return Player(fields["total"], frozenset(hand), fields["status"], fields["forfeited"], rules)

    @classmethod
    def _read_modifiers(cls, fields: Question) -> list[str]:
        name, values = cls._MODIFIERS
        return [card for card, value in values.items() if value in fields[name]] if fields[name] else []

    @classmethod
    def _read_pile(cls, fields: Question) -> Pile:
        pile = dict.fromkeys(cls._DECK, 0)
        pile.update(zip(cls._PLAIN, fields["counts"]))
        pile.update(dict.fromkeys(cls._read_modifiers(fields), 1))
        pile.update({card: fields[card] for card in cls._NAMED})
        return pile

    def _write_player(self, player: Player) -> Question:
        name, values = self._MODIFIERS
        return {
            "total": player.total, "points": player.points, "status": player.status,
            "numbers": sorted([SEQUEL_NUMBERS[card] for card in player.hand if card in SEQUEL_NUMBERS]),
            name: sorted([values[card] for card in player.hand if card in values]),
            **{card: card in player.hand for card in self._FLAGS}, "forfeited": player.forfeited}

    def _write_pile(self, pile: Pile) -> Question:
        name, values = self._MODIFIERS
        return {
            "size": sum(pile.values()), "counts": [pile[card] for card in self._PLAIN],
            name: [value for card, value in values.items() if pile[card]],
            **{card: pile[card] for card in self._NAMED}}


class FirstGame(Position):
    RULE_SETS = ("classic", "revised")
    _DECK, _PLAIN, _MODIFIERS = FULL_DECK, list(NUMBERS), ("plus", PLUSES)
    _FLAGS, _NAMED = ("x2", "second_chance"), ("x2", *ACTIONS)

    def _must_hit(self, hand: Hand) -> bool:
        return self.rules == "revised" and not hand

    def _can_shuffle(self) -> bool:
        return any(self.discard[card] for card in NUMBERS)

    def _draw(self, card: str) -> bool:
        player = self.me
        if card in ACTIONS:
            if not self.pending or (self.rules == "revised" and card == "second_chance"):
                return self._play(card, self.actor)
            self.pending[0].cards += (card,)
        elif player.status == "busted":
            self._spend(card)
        elif card in player.hand:
            self._draw_repeat(card)
        else:
            player.hand |= {card}
            if is_flip7(player.hand):
                self._end_round()
                return False
        return True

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

    def _targets(self) -> list[Move]:
        if self.card != "second_chance":
            return [*self._active_from(self.actor + 1)]
        return [seat for seat in self._active_from(self.actor) if self.card not in self.players[seat].hand]

    def _play(self, card: str, seat: int) -> bool:
        self.card, self.actor = card, seat
        targets = self._targets()
        if card == "second_chance" and (card in self.me.hand) == (self.rules == "classic"):
            # No choice: the classic rules pass a spare one on, and the revised ones keep a first one.
            targets = targets[:1]
        if len(targets) > 1:
            self._await("target", seat)
            return False
        if targets:
            return self._choose(targets[0])
        self.card = ""
        self._discard(card)
        return True

    def _choose(self, move: Move) -> bool:
        card, self.card, receiver = self.card, "", self.players[int(move)]
        if card == "second_chance":
            receiver.hand |= {card}
            return True
        self._spend(card)
        if card == "freeze":
            receiver.status = "frozen"
        else:
            self.pending.insert(0, Pending(int(move)))
        return True


class Sequel(Position):
    RULE_SETS = ("vengeance", "brutal")
    _DECK, _PLAIN, _MODIFIERS = SEQUEL_DECK, [*NUMBERS, "13"], ("minus", MINUSES)
    _FLAGS = ("half", "unlucky_7", "lucky_13")
    _NAMED = (*_FLAGS, *FORCED_DRAWS, *CARD_ACTIONS)

    def _must_hit(self, hand: Hand) -> bool:
        return not hand or "0" in hand

    def _can_shuffle(self) -> bool:
        return any(self.discard.values())

    def _is_over(self) -> bool:
        return super()._is_over() or (self.rules == "brutal" and self.round >= max(200, self.target))

    def _draw(self, card: str) -> bool:
        flip = self.pending[0] if self.pending and self.pending[0].card == "flip_four" else None
        if card not in SEQUEL_NUMBERS:
            if not flip:
                return self._play(card, self.actor)
            flip.cards += (card,)
            return True
        self._receive(self.me, card)
        if flip and self.me.status == "busted":
            self._spend(*flip.cards)
            flip.draws, flip.cards = 0, ()
        return self._check_flip7()

    def _receive(self, player: Player, card: str) -> None:
        if card == "unlucky_7":
            self._spend(*player.hand)
            player.hand = frozenset()
        if card in player.hand or (card == "7" and "unlucky_7" in player.hand):
            self._spend(card)
            player.status = "busted"
        else:
            player.hand |= {card}

    def _check_flip7(self) -> bool:
        for seat, player in enumerate(self.players):
            if is_flip7(player.hand):
                self._spend(*(card for flip in self.pending for card in flip.cards))
                self.pending = []
                if self.rules == "brutal":
                    self._play("bonus", seat)
                else:
                    self._end_round()
                return False
        return True

    def _face_up(self, but: int = -1) -> list[Move]:
        """The cards that can be picked, from every seat but one."""
        return [f"{seat}:{card}" for seat in self._seats_from(self.actor + 1)
                if seat != but and self.players[seat].status != "busted"
                for card in SEQUEL_DECK if card in self.players[seat].hand]

    def _targets(self) -> list[Move]:
        if self.picked:
            return self._face_up(but=int(self.picked.partition(":")[0]))
        if self.pick == "card":
            return self._face_up(but=self.actor if self.card == "steal" else -1)
        if self.card == "bonus":
            return [*self._seats_from(self.actor)]
        if self.card not in CARD_ACTIONS:
            busted_too = self.rules == "brutal" and self.card not in FORCED_DRAWS
            return [seat for seat in self._seats_from(self.actor + 1)
                    if busted_too or self.players[seat].status != "busted"]
        standing = [seat for seat in self._seats_from(self.actor) if self.players[seat].status != "busted"]
        holders = {seat for seat in standing if self.players[seat].hand}
        if self.card == "steal":
            return [seat for seat in standing if holders - {seat}]
        return [*standing] if len(holders) >= (2 if self.card == "swap" else 1) else []

    def _play(self, card: str, seat: int) -> bool:
        self.card = card
        return self._ask("seat", seat)

    def _ask(self, pick: str, seat: int) -> bool:
        self.pick, self.actor = pick, seat
        targets = self._targets()
        if len(targets) > 1:
            self._await("target", seat)
            return False
        if targets:
            return self._choose(targets[0])
        self._spend(self._finish())
        return True

    def _finish(self) -> str:
        card, self.card, self.pick, self.picked = self.card, "", "", ""
        return card

    def _choose(self, move: Move) -> bool:
        if self.pick == "card":
            return self._choose_card(str(move))
        seat = int(move)
        if self.card in CARD_ACTIONS:
            return self._ask("card", seat)
        card = self._finish()
        if card == "bonus":
            if seat != self.actor:
                self.me.total -= FLIP7_BONUS  # Its points still hold the bonus.
                self.players[seat].total -= FLIP7_BONUS
            self._end_round()
            return False
        if card in FORCED_DRAWS:
            self._spend(card)
            self.pending.insert(0, Pending(seat, FORCED_DRAWS[card], (), card))
        else:
            self.players[seat].hand |= {card}
        return True

    def _choose_card(self, move: str) -> bool:
        if self.card == "swap" and not self.picked:
            self.picked = move
            return self._ask("card", self.actor)
        owner, card = self._take(move)
        if self.card == "swap":
            first_owner, first_card = self._take(self.picked)
            self._receive(first_owner, card)
            self._receive(owner, first_card)
        elif self.card == "steal":
            self._receive(self.me, card)
        else:
            self._spend(card)
        self._spend(self._finish())
        return self._check_flip7()

    def _take(self, move: str) -> tuple[Player, str]:
        seat, _, card = move.partition(":")
        owner = self.players[int(seat)]
        owner.hand -= {card}
        return owner, card


def _edition(rules: str) -> type[FirstGame] | type[Sequel]:
    if rules not in FirstGame.RULE_SETS + Sequel.RULE_SETS:
        raise ValueError(f"the rules are 'classic', 'revised', 'vengeance' or 'brutal', not {rules!r}")
    return FirstGame if rules in FirstGame.RULE_SETS else Sequel


def greeting(seats: int, rules: str, target: int, move_ms: int) -> Question:
    """The first line that a referee sends a bot."""
    start = Position.new_game(seats, rules, target)
    return {"type": "hello", "protocol": 1, "seats": seats, "move_ms": move_ms,
            "rules": {"set": rules, "target": target, "deck": start._write_pile(start.deck)}}

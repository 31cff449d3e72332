"""A position's fields, named as the simulator names them: to the engine, and to and from a question."""

from __future__ import annotations

import reprlib
from collections import Counter
from typing import Any, Mapping

from . import _native
from .arguments import choice, read_seats, whole
from .editions import EDITIONS, FALLING_RULES, RULE_SETS, Edition, edition_of
from .parts import Pending, PlayerFields

Fields = dict[str, Any]
Question = dict[str, Any]

FIELD_NAMES = ("players", "deck", "discard", "rules", "target", "round", "dealer", "phase", "turn", "need",
               "actor", "card", "pending", "spent", "pick", "picked")
_STATUSES = ("active", "stayed", "frozen", "busted")
_NEEDS = ("card", "turn", "target", "nothing")
_MOST_TOTAL, _MOST_COPIES = 100_000_000, 60


def _card(edition: Edition, card: Any) -> int:
    if not isinstance(card, str) or card not in edition.index:
        raise ValueError(f"{reprlib.repr(card)} is no card of this game; they are {', '.join(edition.cards)}")
    return edition.index[card]


def _flag(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be true or false, not {reprlib.repr(value)}")
    return bool(value)


def _pile_numbers(edition: Edition, pile: Mapping[str, int], name: str) -> list[int]:
    counts = [0] * len(edition.cards)
    for card, copies in pile.items():
        counts[_card(edition, card)] = whole(copies, f"the count of {card} in {name}", 0, _MOST_COPIES)
    return counts


def _player_numbers(rules: str, player: Any) -> list[int]:
    if isinstance(player.hand, str):
        raise ValueError(f"a hand is a set of cards, such as {{{player.hand!r}}}")
    return [whole(player.total, "a total", -_MOST_TOTAL * (rules in FALLING_RULES), _MOST_TOTAL),
            sum({1 << _card(EDITIONS[rules], card) for card in player.hand}),
            choice(player.status, "a status", _STATUSES), _flag(player.forfeited, "forfeited")]


def _topic_numbers(edition: Edition, fields: Fields) -> list[int]:
    card = choice(fields["card"], "card", ("", *edition.topics)) - 1
    picks_card = choice(fields["pick"], "pick", ("", "seat", "card")) == 2
    if fields["picked"] == "":
        return [card, picks_card, 0, -1]
    seat, _, picked = fields["picked"].partition(":")
    return [card, picks_card, int(seat), _card(edition, picked)]


def engine_numbers(fields: Fields) -> list[int]:
    """In the order in which native/fields.c reads them."""
    edition, last_seat = edition_of(fields["rules"]), read_seats(len(fields["players"]), 1) - 1
    numbers = [RULE_SETS.index(fields["rules"]), last_seat + 1]
    for player in fields["players"]:
        numbers += _player_numbers(fields["rules"], player)
    for name in "deck", "discard":
        numbers += _pile_numbers(edition, fields[name], name)
    numbers += [
        *_pile_numbers(edition, Counter(fields["spent"]), "spent"),
        whole(fields["target"], "target", 1, _native.MAX_TARGET),
        whole(fields["round"], "round", 0, _MOST_TOTAL),
        whole(fields["dealer"], "dealer", 0, last_seat),
        choice(fields["phase"], "phase", ("deal", "play")),
        whole(fields["turn"], "turn", 0, last_seat),
        choice(fields["need"], "need", _NEEDS),
        whole(fields["actor"], "the seat to act", 0, last_seat),
        *_topic_numbers(edition, fields),
        whole(len(fields["pending"]), "the number of pending cards", 0, _native.MAX_PENDING)]
    for pending in fields["pending"]:
        numbers += [
            whole(pending.seat, "a pending seat", 0, last_seat),
            _card(edition, getattr(pending, "card", edition.drawing_card)),
            whole(pending.draws, "pending draws", 0, _native.MAX_WAITING),
            whole(len(pending.cards), "the number of cards set aside", 0, _native.MAX_WAITING),
            *(_card(edition, card) for card in pending.cards)]
    return numbers


def _read_modifiers(edition: Edition, holder: Question) -> list[str]:
    values = holder[edition.modifier_key]
    if not all(value in edition.listed for value in values):
        raise ValueError(f"{edition.modifier_key} must list values from among {list(edition.listed)}")
    return [edition.listed[value] for value in values]


def _read_player(edition: Edition, player: Question) -> PlayerFields:
    hand = [edition.plain[whole(number, "a number card", 0, len(edition.plain) - 1)]
            for number in player["numbers"]] + _read_modifiers(edition, player)
    for card in edition.flags:
        if _flag(player[card], card):
            hand.append(card)
            if edition.kinds[card].group == "number":
                if (plain := edition.plain[edition.kinds[card].value]) not in hand:
                    raise ValueError(f"a hand with {card} has {plain} among its numbers")
                hand.remove(plain)
    if len(set(hand)) < len(hand):
        raise ValueError("a hand lists a card twice")
    return PlayerFields(player["total"], frozenset(hand), player["status"], player["forfeited"])


def _read_pile(edition: Edition, pile: Question) -> dict[str, int]:
    if len(pile["counts"]) != len(edition.plain):
        raise ValueError(f"a pile's counts must be a list of {len(edition.plain)} numbers")
    counts = {**dict(zip(edition.plain, pile["counts"])), **Counter(_read_modifiers(edition, pile)),
              **{card: pile[card] for card in edition.named}}
    if sum(counts.values()) != pile["size"]:
        raise ValueError("a pile's size must be the number of cards that it lists")
    return counts


def read_question(question: Mapping[str, Any]) -> Fields:
    is_target = choice(question["type"], "a question's type", ("turn", "target"))
    edition = edition_of(question["rules"]["set"])
    pick = question["pick"] if is_target and edition.has_picks else ""
    return {
        "players": [_read_player(edition, player) for player in question["players"]],
        "deck": _read_pile(edition, question["deck"]), "discard": _read_pile(edition, question["discard"]),
        "rules": question["rules"]["set"], "target": question["rules"]["target"], "need": question["type"],
        "actor": question["you"], "card": question["card"] if is_target else "",
        "pick": pick, "picked": pick == "card" and question.get("picked") or "",
        "pending": [Pending(one["seat"], one["draws"], one["cards"],
                            one["card"] if edition.has_picks else edition.drawing_card)
                    for one in question["pending"]],
        **{name: question[name] for name in ("round", "dealer", "phase", "turn", "spent")}}


def _write_player(edition: Edition, player: _native.Player) -> Question:
    hand = player.hand
    kinds = [edition.kinds[card] for card in hand]
    return {"total": player.total, "points": player.points, "status": player.status,
            "numbers": sorted(kind.value for kind in kinds if kind.group == "number"),
            edition.modifier_key: [value for value, card in edition.listed.items() if card in hand],
            **{card: card in hand for card in edition.flags}, "forfeited": player.forfeited}


def _write_pile(edition: Edition, pile: dict[str, int]) -> Question:
    return {"size": sum(pile.values()), "counts": [pile[card] for card in edition.plain],
            edition.modifier_key: [value for value, card in edition.listed.items() if pile[card]],
            **{card: pile[card] for card in edition.named}}


def write_question(fields: Fields, legal: list[str | int]) -> Question:
    edition = EDITIONS[fields["rules"]]
    return {
        "type": fields["need"], "you": fields["actor"],
        **{name: fields[name] for name in ("card", "pick", "picked") if fields[name]},
        "legal": legal, "rules": {"set": fields["rules"], "target": fields["target"]},
        **{name: fields[name] for name in ("round", "dealer", "phase", "turn")},
        "pending": [{"seat": one.seat, **({"card": one.card} if edition.has_picks else {}),
                     "draws": one.draws, "cards": list(one.cards)} for one in fields["pending"]],
        "spent": fields["spent"], "players": [_write_player(edition, player) for player in fields["players"]],
        **{name: _write_pile(edition, fields[name].copy()) for name in ("deck", "discard")}}

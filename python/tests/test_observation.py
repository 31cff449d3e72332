"""Each entry of an observation is what the manual says, worked out here from the question alone."""

import hashlib
import random
import re

import flip7
import numpy as np
import pytest
import simulator
from flip7.layout import observation_bounds
from harness import SOURCE
from helpers import positions_in_play, random_actions, same_bits


def seat_entries(position, seat):
    player, size = position.players[seat], sum(position.deck.values())
    standings = [0 if one.forfeited else one.total + one.points for one in position.players]
    numbers = [int(card) for card in player.hand if card.isdigit()]
    busts = [] if "second_chance" in player.hand else [str(number) for number in numbers]
    gain = sum(copies *
               ((0 if card in busts else simulator.hand_points(player.hand | {card})) - player.points)
               for card, copies in position.deck.items())
    is_active, standing = player.status == "active", player.total + player.points
    return {"present": 1, "dealer": seat == position.dealer, "forfeited": player.forfeited,
            **{status: player.status == status for status in ("active", "frozen", "busted")},
            "total": player.total / 100, "points": player.points / 100,
            "to_target": (position.target - standing) / 100,
            "lead": (standing - max(standings[:seat] + standings[seat + 1:], default=0)) / 100,
            "numbers": sum(2 ** number for number in numbers) / 2 ** 13, "number_count": len(numbers) / 10,
            "plus": sum(2 ** (int(card) // 2 - 1) for card in player.hand if card[0] == "+") / 2 ** 5,
            "x2": "x2" in player.hand, "second_chance": "second_chance" in player.hand,
            "bust_chance": is_active * sum(position.deck[card] for card in busts) / size,
            "gain": is_active * gain / size / 10}


def entries_of(position):
    seats, size = len(position.players), sum(position.deck.values())
    entries = {
        f"asked.{position.card or 'turn'}": 1, "turn": (position.turn - position.actor) % seats / 18,
        "dealing": position.phase == "deal", "round": position.round / 10, "seats": seats / 18, "revised":
        position.rules == "revised", "target": position.target / 100, "deck_size": size / 100,
        **{f"hand.{card}": 1 for card in position.me.hand - {"x2", "second_chance"}}}
    for card in position.deck:
        entries.update({
            f"deck.{card}": position.deck[card] / size, f"discard.{card}": position.discard[card] / 10,
            f"spent.{card}": position.spent.count(card) / 10})
    for level, flip in enumerate(position.pending):
        entries[f"pending{level}.seat"] = ((flip.seat - position.actor) % seats + 1) / 18
        entries[f"pending{level}.draws"] = flip.draws / 3
        for index, card in enumerate(flip.cards):
            entries[f"pending{level}.card{index}"] = (simulator.ACTIONS.index(card) + 1) / 3
    for place in range(seats):
        seat = (position.actor + place) % seats
        entries.update({f"seat{place}.{name}": value for name, value in seat_entries(position, seat).items()})
    return entries


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_every_entry_is_what_its_name_says(rules):
    rng, (low, high), seen = random.Random(1), observation_bounds(), set()
    for seats, games in (1, 1), (4, 60), (18, 1):
        for position in positions_in_play(rng, simulator.Position, games, seats=seats, rules=rules,
                                          target=60):
            position.players[-1].forfeited = position.round == 2
            if position.need == "target" or (position.need == "turn" and rng.random() < 0.2):
                observation, entries = flip7.observe(position.to_question())[0], entries_of(position)
                assert set(entries) <= set(flip7.OBSERVATION_NAMES)
                wrong = ~np.isclose(observation, [entries.get(name, 0)
                                                  for name in flip7.OBSERVATION_NAMES], atol=1e-6)
                assert [flip7.OBSERVATION_NAMES[index] for index in wrong.nonzero()[0]] == []
                assert (low <= observation).all() and (observation <= high).all()
                seen |= {name for name, value in entries.items() if value}
    assert {"pending0.card0", "asked.second_chance", "seat17.gain", "seat1.forfeited", "seat0.plus"} <= seen


def test_every_seat_sees_the_same_from_the_same_place():
    position = flip7.Position.new_game(3)
    for card in "5", "+4", "12":
        position.step(card)
    question = position.to_question()
    turned = {**question, "players": question["players"][-1:] + question["players"][:-1],
              **{name: (question[name] + 1) % 3 for name in ("you", "dealer", "turn")}}
    assert same_bits(flip7.observe(turned)[0], flip7.observe(position)[0])


def test_the_layout_and_a_seeds_games_are_those_of_version_0():
    """Trained networks and published seeds rest on these. A change needs a new version of the environment."""
    names = flip7.OBSERVATION_NAMES
    assert len(names) == len(set(names)) == 417
    assert hashlib.sha256(" ".join(names).encode()).hexdigest()[:16] == "85b42514203b2952"
    games, digest = flip7.SelfPlay(8, 5, target=80), hashlib.sha256()
    turns = games.reset(7)
    for step in range(300):
        digest.update(turns.observations.astype("<f4").tobytes() + turns.masks.tobytes())
        turns = games.step((turns.masks * np.roll(np.arange(1, 21), step * 7 % 3)).argmax(axis=1))
    assert digest.hexdigest()[:16] == "10d11496dd06ce58"


def test_observations_stay_within_their_bounds_at_a_crowded_table():
    games, rng, (low, high) = flip7.SelfPlay(64, 18), np.random.default_rng(0), observation_bounds()
    turns = games.reset(0)
    for _ in range(400):
        turns = games.step(np.where(turns.masks[:, 1],
                                    rng.random(64) < 0.9, random_actions(turns.masks, rng)))
        assert (low <= turns.observations).all() and (turns.observations <= high).all()


def test_the_manual_explains_every_entry():
    manual = (SOURCE / "docs" / "python.md").read_text("utf-8")
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    kinds = {
        name.split(".")[1 if re.match(r"seat\d|pending", name) else 0] for name in flip7.OBSERVATION_NAMES}
    assert kinds - quoted == set()

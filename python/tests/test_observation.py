"""Each entry of an observation is what the manual says, worked out here from the question alone."""

import hashlib
import random

import flip7
import numpy as np
import pytest
import simulator
from flip7.editions import EDITIONS
from helpers import RULE_SETS, action_of, positions_in_play, random_actions, same_bits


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


def sequel_seat_entries(position, seat):
    player, size = position.players[seat], sum(position.deck.values())
    standings = [one.total + one.points for one in position.players]
    rivals = [standings[other] for other, one in enumerate(position.players)
              if other != seat and not one.forfeited]
    numbers, busts, gain = player.hand & simulator.SEQUEL_NUMBERS.keys(), 0, 0
    for card in simulator.SEQUEL_NUMBERS if player.status != "busted" and len(numbers) < 7 else ():
        repeats = card in numbers or (card == "7" and "unlucky_7" in numbers)
        hand = frozenset([card]) if card == "unlucky_7" else player.hand | {card}
        busts += position.deck[card] * repeats
        gain += position.deck[card] * (simulator.hand_points(hand, position.rules, repeats) - player.points)
    return {"present": 1, "dealer": seat == position.dealer, "forfeited": player.forfeited,
            **{status: player.status == status for status in ("active", "busted")},
            "picked": position.picked.startswith(f"{seat}:"), "total": player.total / 100,
            "points": player.points / 100, "to_target": (position.target - standings[seat]) / 100,
            "lead": (standings[seat] - max(rivals, default=0)) / 100, "number_count": len(numbers) / 10,
            "bust_chance": busts / size, "gain": gain / size / 10,
            **{f"hand.{card}": 1 for card in player.hand}}


def entries_of(position):
    is_sequel = isinstance(position, simulator.Sequel)
    waiting = list(position.deck)[16:] if is_sequel else simulator.ACTIONS
    seats, size = len(position.players), sum(position.deck.values())
    entries = {
        f"asked.{position.card or 'turn'}": 1, "turn": (position.turn - position.actor) % seats / 18,
        "dealing": position.phase == "deal", "round": position.round / 10, "seats": seats / 18,
        "target": position.target / 100, "deck_size": size / 100}
    flags = [position.rules] * (position.rules in ("revised", "brutal"))
    flags += ["pick_card"] * (position.pick == "card")
    flags += [f"picked.{position.picked.partition(':')[2]}"] * bool(position.picked)
    flags += [f"hand.{card}" for card in position.me.hand - {"x2", "second_chance"} if not is_sequel]
    flags += [f"pending{level}.{flip.card}" for level, flip in enumerate(position.pending)
              if flip.card == "just_one_more"]
    entries.update(dict.fromkeys(flags, 1))
    for card in position.deck:
        entries.update({
            f"deck.{card}": position.deck[card] / size, f"discard.{card}": position.discard[card] / 10,
            f"spent.{card}": position.spent.count(card) / 10})
    for level, flip in enumerate(position.pending):
        entries[f"pending{level}.seat"] = ((flip.seat - position.actor) % seats + 1) / 18
        entries[f"pending{level}.draws"] = flip.draws / (3 + is_sequel)
        for index, card in enumerate(flip.cards):
            entries[f"pending{level}.card{index}"] = (waiting.index(card) + 1) / len(waiting)
    for place in range(seats):
        own = (sequel_seat_entries if is_sequel else seat_entries)(position, (position.actor + place) % seats)
        entries.update({f"seat{place}.{name}": value for name, value in own.items()})
    return entries


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_entry_is_what_its_name_says(rules):
    rng, names, seen = random.Random(1), flip7.observation_names(rules), set()
    low, high = EDITIONS[rules].observation_bounds(rules, 60)
    for seats, games in (1, 1), (4, 60 if rules in simulator.FirstGame.RULE_SETS else 15), (18, 1):
        for position in positions_in_play(rng, simulator.Position, games, seats=seats, rules=rules,
                                          target=60):
            position.players[-1].forfeited = position.round == 2
            if position.need == "target" or (position.need == "turn" and rng.random() < 0.2):
                observation, entries = flip7.observe(position.to_question())[0], entries_of(position)
                assert set(entries) <= set(names)
                wrong = ~np.isclose(observation, [entries.get(name, 0) for name in names], atol=1e-6)
                assert [names[index] for index in wrong.nonzero()[0]] == []
                assert (low <= observation).all() and (observation <= high).all()
                seen |= {name for name, value in entries.items() if value}
    own = {"asked.second_chance", "seat0.plus"} if "x2" in position.deck else {"seat1.picked", "pick_card"}
    assert {"pending0.card0", "seat17.gain", "seat1.forfeited", *own} <= seen


def test_every_seat_sees_the_same_from_the_same_place():
    position = flip7.Position.new_game(3)
    for card in "5", "+4", "12":
        position.step(card)
    question = position.to_question()
    turned = {**question, "players": question["players"][-1:] + question["players"][:-1],
              **{name: (question[name] + 1) % 3 for name in ("you", "dealer", "turn")}}
    assert same_bits(flip7.observe(turned)[0], flip7.observe(position)[0])


@pytest.mark.parametrize("rules, entries, layout, play", [
    ("classic", 417, "85b42514203b2952", "10d11496dd06ce58"),
    ("brutal", 783, "c842061a9fb49aad", "c5deb34f2d8a136b")])
def test_the_layout_and_a_seeds_games_are_those_of_version_0(rules, entries, layout, play):
    """Trained networks and published seeds rest on these. A change needs a new version of the environment."""
    names = flip7.observation_names(rules)
    assert len(names) == len(set(names)) == entries
    games, digest = flip7.SelfPlay(8, 5, rules=rules, target=80), hashlib.sha256()
    turns = games.reset(7)
    for step in range(300):
        digest.update(turns.observations.astype("<f4").tobytes() + turns.masks.tobytes())
        liking = np.roll(np.arange(1, turns.masks.shape[1] + 1), step * 7 % 3)
        turns = games.step((turns.masks * liking).argmax(axis=1))
    named = hashlib.sha256(" ".join(names).encode())
    assert (named.hexdigest()[:16], digest.hexdigest()[:16]) == (layout, play)


def test_actions_are_named_as_they_are_numbered():
    assert flip7.action_names() == ("stay", "hit", *(f"seat{place}" for place in range(18)))
    names = flip7.action_names("vengeance")
    assert len(names) == 416 and names[action_of("0:lucky_13", 2, 3)] == "seat1.lucky_13"


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats, target", [(18, 200), (2, 1)])
def test_observations_stay_within_their_bounds(rules, seats, target):
    games, rng = flip7.SelfPlay(64, seats, rules=rules, target=target), np.random.default_rng(0)
    turns, (low, high) = games.reset(0), EDITIONS[rules].observation_bounds(rules, target)
    assert (low < high).all()
    for _ in range(300):
        hits = rng.random(64) < 0.9
        turns = games.step(np.where(turns.masks[:, 1], hits, random_actions(turns.masks, rng)))
        assert (low <= turns.observations).all() and (turns.observations <= high).all()


@pytest.mark.parametrize("rules, totals", [("classic", [9000, 9000, 0]), ("brutal", [9000, 9000, -9000])])
def test_so_do_those_of_a_game_that_ties_keep_going(rules, totals):
    position, (low, high) = flip7.Position.new_game(3, rules), EDITIONS[rules].observation_bounds(rules, 200)
    for player, total in zip(position.players, totals):
        player.total = total
        position.step("12")
    position.round = 5000
    observation = flip7.observe(position)[0]
    assert (low <= observation).all() and (observation <= high).all()

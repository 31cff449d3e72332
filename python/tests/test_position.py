"""flip7.Position stands in for the starter's simulator.Position."""

import copy
import dataclasses
import pickle
import random
import re

import pytest
import simulator
from flip7 import Position
from harness import SOURCE
from helpers import RULE_SETS, positions_in_play


def asked_position(kind=Position):
    position = kind.new_game(3)
    for card in "5", "+4", "12":
        position.step(card)
    return position


def test_it_has_all_that_the_simulator_has():
    slow, fast = asked_position(simulator.Position), asked_position()
    for theirs, ours in (slow, fast), (slow.me, fast.me):
        assert [name for name in dir(theirs) if name[0].islower() and not hasattr(ours, name)] == []
    assert Position(**vars(slow)) == fast


def walk_both(seed, games, **table):
    """Two implementations of the rules, step by step. Returns what was asked about."""
    walks = [positions_in_play(random.Random(seed), kind, games, **table)
             for kind in (simulator.Position, Position)]
    topics = set()
    for slow, fast in zip(*walks):
        assert fast == slow and slow == fast
        assert (fast.legal_moves(), fast.odds(), fast.winner()) == (slow.legal_moves(), slow.odds(),
                                                                    slow.winner())
        assert [player.points for player in fast.players] == [player.points for player in slow.players]
        if slow.pending or slow.need == "target":
            assert pickle.loads(pickle.dumps(fast)) == slow
        if slow.need == "target":
            assert fast.to_question() == slow.to_question()
            topics.add((slow.card, slow.pick, bool(slow.picked)))
    assert [next(walk, None) for walk in walks] == [None, None]
    return topics


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_seed_takes_both_through_the_same_games(rules):
    house = {"freeze": 1} if rules in simulator.FirstGame.RULE_SETS else {"swap": 1, "-4": 0}
    for table in dict(seats=1, target=40), dict(seats=3, target=100, deck=house), dict(seats=18, target=1):
        walk_both(2, 2, rules=rules, **table)


@pytest.mark.slow
@pytest.mark.parametrize("rules, topics", [("vengeance", 15), ("brutal", 16)])
def test_so_it_does_in_the_sequel_at_every_size_of_table(rules, topics):
    met = [walk_both(seats, 1 + 20 // seats, seats=seats, rules=rules, target=60) for seats in range(1, 19)]
    assert len(set.union(*met)) == topics


def test_the_manuals_search_gives_the_same_on_either(capsys):
    page = (SOURCE / "docs" / "starters.md").read_text("utf-8")
    search = next(block for block in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
                  if "chance_to_win" in block)
    exec(search, {})
    exec(search.replace("from simulator import", "from flip7 import"), {})
    slow, fast = capsys.readouterr().out.splitlines()
    assert slow == fast


@pytest.mark.parametrize("duplicate", [
    Position.copy, copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_shares_nothing(duplicate):
    position = asked_position()
    position.rand = 7
    before, twin = repr(position), duplicate(position)
    assert twin == position and twin.rand == 7 and type(twin) is Position
    twin.step("stay")
    assert repr(position) == before and twin != position


@pytest.mark.parametrize("edit", [
    "p.players[1].total = 195", "p.me.forfeited = True", "p.me.hand |= {'7', 'x2'}",
    "p.players[2].status = 'stayed'", "p.deck['12'] = 0", "p.deck.update({'1': 0, '2': 1})",
    "p.deck = {**p.deck, 'freeze': 0}", "p.discard['3'] += 1", "p.target = 20", "p.rules = 'revised'",
    "p.spent = ['5']", "p.players = p.players[::-1]"])
def test_an_edit_does_what_it_does_to_the_simulator(edit):
    pair, rngs = (asked_position(simulator.Position), asked_position()), (random.Random(1), random.Random(1))
    for position, rng in zip(pair, rngs):
        exec(edit, {"p": position})
        assert position != asked_position()
        while position.need != "nothing" and position.round < 4:
            position.step(
                position.random_card(rng) if position.need == "card" else rng.choice(position.legal_moves()))
    assert pair[1] == pair[0]


@pytest.mark.parametrize("edit, cause", [("p.me.total = -1", "a total must be"),
                                         ("p.me.hand = {'13'}", "'13' is no card"),
                                         ("p.me.hand = '12'", "a set"),
                                         ("p.me.hand = set('0123456')", "seven numbers"),
                                         ("p.deck['flip_three'] = 4", "at most 3 Flip Threes"),
                                         ("p.deck = {}", "pile is empty"), ("p.actor = 3", "from 0 to 2"),
                                         ("p.need = 'target'", "an action card"),
                                         ("p.players = []", "1 to 18 seats"), ("p.pending = 3", "wrong type"),
                                         ("p.step('12')", "'12' is not possible"),
                                         ("p.step(0)", "0 is not possible"),
                                         ("p.step(None)", "None is not possible"),
                                         ("p.champion_move(4)", "depth"),
                                         ("p.rollout(rng, 'nobody')", "no bundled bot"),
                                         ("p.new_game(2).to_question()", "nobody is asked"),
                                         ("p.new_game(2).champion_move()", "nobody is asked"),
                                         ("p.new_game(2).step('hit')", "'hit' is not possible"),
                                         ("p.new_game(2, deck={'x2': 0}).step('x2')", "'x2' is not possible"),
                                         ("p.new_game(19)", "1 to 18 seats"),
                                         ("p.new_game(2, 'modern')", "not 'modern'"),
                                         ("p.new_game(2, deck={'flip3': 1})", "cannot have 1 of 'flip3'")])
def test_a_mistake_is_refused_with_its_cause_and_changes_nothing(edit, cause):
    position = asked_position()
    with pytest.raises(ValueError, match=cause):
        exec(edit, {"p": position, "rng": random.Random()})
    assert position == asked_position()


def test_a_position_of_the_sequel_can_be_edited_within_its_rules():
    position = Position.new_game(2, "brutal")
    for step in "10", "11", "hit", "swap", 0:
        position.step(step)
    position.me.total = -40
    position.players[0].hand = position.players[1].hand = {"10", "11"}
    for edit, cause in [("p.me.hand |= {'half'}", "from its pile first"),
                        ("p.me.status = 'frozen'", "no Freeze"),
                        ("p.me.hand = {'x2'}", "no card of this game"), ("p.rules = 'vengeance'", "a total"),
                        ("p.picked = '1:12'", "face up"), ("p.step('1:12')", "not possible")]:
        with pytest.raises(ValueError, match=cause):
            exec(edit, {"p": position})
    position.step("1:10")
    position.step("0:11")
    assert (position.round, [player.total for player in position.players]) == (2, [-40, 0])


def test_a_players_fields_are_the_simulators():
    player = asked_position().players[1]
    assert [getattr(player, field.name) for field in dataclasses.fields(simulator.Player)
            if field.compare] == [0, {"+4"}, "active", False]
    with pytest.raises(AttributeError):
        player.points = 3


def test_chances_and_rollouts_know_who_is_ahead():
    position, rng = asked_position(), random.Random(0)
    position.players[1].total = 150
    assert position.chances()[1] > 0.9 and sum(position.chances()) == pytest.approx(1)
    winners = [position.rollout(rng, "counter") for _ in range(400)]
    assert 360 < winners.count(1) < 400 and position.round == 1
    position.players[1].forfeited = True
    assert position.chances()[1] == 0 and 1 not in {position.rollout(rng) for _ in range(50)}


def test_a_rollout_ends_even_if_nobody_ever_stays():
    position, rng = Position.new_game(18, target=1), random.Random(0)
    assert all(position.rollout(rng, "stay-at 999") in range(18) for _ in range(100))

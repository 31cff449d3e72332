import copy
import os
import pickle
import resource
import signal
import sys
import threading

import flip7
import numpy as np
import pytest
from helpers import all_same_bits, random_actions


def play(games, steps, seed=0):
    rng, history = np.random.default_rng(0), [games.reset(seed)]
    for _ in range(steps):
        history.append(games.step(random_actions(history[-1].masks, rng)))
    return history


def test_a_seed_repeats_its_games_and_another_shares_none():
    first, again, other = (play(flip7.SelfPlay(16), 40, seed) for seed in (3, 3, 4))
    assert all(map(all_same_bits, first, again))
    assert not {row.tobytes()
                for row in first[-1].observations} & {row.tobytes() for row in other[-1].observations}


def test_without_a_seed_the_games_are_new():
    games = flip7.SelfPlay(16)
    starts = [games.reset(), games.reset(), flip7.SelfPlay(16).reset()]
    assert len({turns.observations.tobytes() for turns in starts}) == 3


def test_a_pickled_copy_plays_on_alike_and_one_of_another_release_is_refused():
    games = flip7.SelfPlay(4, rules="vengeance", target=30, reward="shaped")
    masks, saved = play(games, 9)[-1].masks, pickle.dumps(games)
    twin = pickle.loads(saved)
    for _ in range(60):
        actions = masks.argmax(axis=1)
        turns = games.step(actions)
        assert all_same_bits((*turns, games.rewards), (*twin.step(actions), twin.rewards))
        masks = turns.masks
    version = flip7.__version__.encode()
    with pytest.raises(ValueError, match="pickled by flip7 9"):
        pickle.loads(saved.replace(version, b"9" * len(version)))


def test_arrays_that_were_handed_out_never_change():
    games = flip7.SelfPlay(8)
    first = games.reset(0)
    kept = copy.deepcopy(first)
    play(games, 5, seed=1)
    assert all_same_bits(first, kept)


def test_the_winner_is_rewarded_and_the_next_game_starts_at_once():
    games, rng, wins = flip7.SelfPlay(32, 3, target=30), np.random.default_rng(0), np.zeros(3)
    turns = games.reset(0)
    for _ in range(100):
        turns = games.step(random_actions(turns.masks, rng))
        assert (games.rewards == (turns.winners[:, None] == np.arange(3))).all()
        assert (turns.masks.sum(axis=1) >= 2).all()
        assert all(games.position(row).round <= 3 for row in (turns.winners >= 0).nonzero()[0])
        wins += games.rewards.sum(axis=0)
    assert wins.min() > 30


def test_the_seat_that_plays_well_is_the_one_that_wins():
    games, rng, winners = flip7.SelfPlay(64, 3), np.random.default_rng(0), []
    turns, gain = games.reset(0), flip7.OBSERVATION_NAMES.index("seat0.gain")
    for _ in range(300):
        thinks = (turns.seats == 1) & (turns.masks[:, 1] == 1)
        turns = games.step(np.where(thinks, turns.observations[:, gain] > 0, random_actions(turns.masks,
                                                                                            rng)))
        winners += turns.winners[turns.winners >= 0].tolist()
    assert winners.count(1) > 0.8 * len(winners) > 50


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_round_that_stalls_is_ended_as_the_referee_ends_it(rules):
    games, column = flip7.SelfPlay(48, 18, rules=rules), flip7.OBSERVATION_NAMES.index("round")
    turns, asked, most_asked = games.reset(0), np.ones(48), 0
    for _ in range(1200):
        rounds = turns.observations[:, column]
        turns = games.step(np.where(turns.masks[:, 1], 1, turns.masks.argmax(axis=1)))
        asked = np.where(turns.observations[:, column] == rounds, asked + 1, 1)
        most_asked = max(most_asked, asked.max())
    assert most_asked == 1000


def test_shaped_rewards_keep_the_mean_and_cut_the_noise():
    def first_games(reward):
        games, gain = flip7.SelfPlay(200, 2, reward=reward), flip7.OBSERVATION_NAMES.index("seat0.gain")
        turns, totals, playing = games.reset(0), np.zeros((200, 2)), np.ones(200, bool)
        while playing.any():
            hits = turns.observations[:, gain] > 0
            turns = games.step(np.where(turns.masks[:, 1], hits, 2 + turns.masks[:, 3]))  # Aims at the rival.
            totals[playing] += games.rewards[playing]
            playing &= turns.winners < 0
        return totals
    plain, shaped = first_games("win"), first_games("shaped")
    assert shaped.sum(axis=1) == pytest.approx(1, abs=1e-3)
    luck = plain[:, 0] - shaped[:, 0]
    assert abs(luck.mean()) < 4 * luck.std() / 200 ** 0.5
    assert shaped[:, 0].var() < plain[:, 0].var() / 3


def test_an_illegal_action_is_refused_and_no_game_changes():
    games, twin = flip7.SelfPlay(8), flip7.SelfPlay(8)
    legal = games.reset(0).masks.argmax(axis=1)
    twin.reset(0)
    with pytest.raises(ValueError, match="game 7 got the action 19, which its mask does not allow"):
        games.step([*legal[:7], 19])
    assert all_same_bits(games.step(legal), twin.step(legal))


@pytest.mark.parametrize("convert",
                         [list, np.int8, np.uint64, lambda a: a.astype(">i4"), lambda a: a.repeat(2)[::2]])
def test_actions_may_come_in_any_container(convert):
    games = flip7.SelfPlay(8)
    actions = random_actions(games.reset(0).masks, np.random.default_rng(0))
    assert all_same_bits(copy.deepcopy(games).step(actions), games.step(convert(actions)))


def test_other_threads_run_during_a_step_but_cannot_step_the_same_games():
    games, refusals = flip7.SelfPlay(4000, reward="shaped"), []
    games.reset(0)
    stepping, done = threading.Event(), threading.Event()

    def intrude():
        stepping.wait()
        while not refusals and not done.wait(0.001):
            try:
                games.position(0)
            except RuntimeError as error:
                refusals.append(str(error))
    thread = threading.Thread(target=intrude)
    thread.start()
    stepping.set()
    for _ in range(200):
        if not refusals:
            games.step(games.action_masks().argmax(axis=1))
    done.set()
    thread.join()
    assert refusals == ["this environment is in use by another thread; give each its own"]


def test_a_long_step_can_be_interrupted_and_then_asks_for_a_reset():
    def interrupt(*_):
        raise KeyboardInterrupt
    tables = flip7.tables.Tables(20000, 18, "classic", 200, None, "win", "champion")
    previous = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        tables.start(None)
    signal.signal(signal.SIGVTALRM, previous)
    with pytest.raises(RuntimeError, match="call reset first"):
        tables.step([0] * 20000)


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan holds on to freed memory")
def test_memory_is_flat():
    def work():
        games = flip7.SelfPlay(64)
        play(games, 20)
        for row in range(64):
            position = games.position(row)
            flip7.observe(position.to_question()), position.chances(), position.copy().me.hand
            position.rollout(np.random), position.legal_moves(), position.pending
        with pytest.raises(ValueError):
            games.step([19] * 64)
        return sys.getallocatedblocks(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    blocks, peak = [work() for _ in range(5)][-1]
    later_blocks, later_peak = [work() for _ in range(20)][-1]
    assert later_blocks - blocks < 500 and later_peak < 1.02 * peak

import pickle

import flip7
import pytest
from helpers import all_same_bits, need_module

need_module("pettingzoo")
from pettingzoo.test import api_test, seed_test  # noqa: E402

TABLES = [{},
          dict(seats=2, target=20, reward="shaped"),
          dict(seats=3, rules="brutal", target=50),
          dict(seats=18, rules="revised", target=30, deck="x2=0")]


# PettingZoo's own card games are excused from these two by name.
@pytest.mark.filterwarnings("error", "ignore:Observation is not a NumPy array",
                            "ignore:Observation space for each")
@pytest.mark.parametrize("table", TABLES)
def test_the_api_and_seed_tests_pass(table):
    api_test(flip7.aec_env(**table), num_cycles=200)
    seed_test(lambda: flip7.aec_env(**table))


def test_each_agent_sees_its_question_and_the_winner_earns_one():
    env, earned = flip7.aec_env(3, target=60, render_mode="ansi"), {}
    env.reset(seed=0)
    for agent in env.agent_iter():
        seen, reward, ended, _, info = env.last()
        earned[agent] = earned.get(agent, 0) + reward
        if not ended:
            assert agent == f"player_{env.position().actor}"
            assert all_same_bits(flip7.observe(env.position().to_question()),
                                 (seen["observation"], info["action_mask"]))
            assert sum(env.observe(other)["action_mask"].any() for other in env.agents) == 1
        env.step(None if ended else env.action_space(agent).sample(seen["action_mask"]))
    winner = env.position().winner()
    assert earned == {f"player_{seat}": seat == winner for seat in range(3)}
    assert f"Seat {winner} wins" in env.render()


def test_a_pickled_copy_plays_on_alike():
    env = flip7.aec_env(rules="vengeance")
    env.reset(seed=0)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(30):
        action = env.action_masks().nonzero()[0][-1]
        env.step(action)
        twin.step(action)
        assert twin.position() == env.position()


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = flip7.aec_env()
    env.reset(seed=0)
    before = env.position()
    for action in 19, None, -1:
        with pytest.raises(ValueError):
            env.step(action)
    assert env.position() == before

"""The PPO example in bots/starters/learner."""

import itertools
import runpy

import flip7
import numpy as np
import pytest
from harness import SOURCE
from helpers import random_actions

ppo = runpy.run_path(str(SOURCE / "bots" / "starters" / "learner" / "ppo.py"))


@pytest.mark.parametrize("edition", [ppo["FIRST_GAME"], ppo["SEQUEL"]])
def test_its_gradients_are_those_of_ppos_loss(edition):
    rng, games = np.random.default_rng(0), flip7.SelfPlay(200, 3, rules=edition.rules)
    turns = games.reset(0)
    for _ in range(9):
        turns = games.step(random_actions(turns.masks, rng))
    network = ppo["Network"].untrained(rng, edition)
    network.weights = [weights.astype(float) for weights in network.weights]
    inputs, present = ppo["network_inputs"](turns.observations)
    actions, advantages = random_actions(turns.masks[:, network.actions_at(3)], rng), rng.normal(size=200)
    advantages = (advantages - advantages.mean()) / advantages.std()
    old_chances, outcomes = rng.uniform(0.3, 0.7, 200), rng.dirichlet([1, 1, 1], 200)

    def loss():
        chances, wins = network.forward(inputs, present, turns.masks)
        ratios = chances[np.arange(200), actions] / old_chances
        gain = np.minimum(ratios * advantages, ratios.clip(1 - ppo["CLIP"], 1 + ppo["CLIP"]) * advantages)
        return (ppo["CURIOSITY"] * (chances * np.log(chances + 1e-12)).sum() - gain.sum()
                - ppo["VALUE_WEIGHT"] * (outcomes * np.log(wins)).sum())

    gradients = ppo["ppo_gradients"](network, inputs, turns.masks, actions, old_chances, advantages, outcomes)
    for weights, gradient in zip(network.weights, gradients):
        before, direction = loss(), rng.normal(size=weights.shape)
        weights += 1e-8 * direction
        assert (loss() - before) / 1e-8 == pytest.approx((gradient * direction).sum(), rel=1e-3, abs=1e-3)


@pytest.mark.slow
def test_from_nothing_it_learns_to_beat_counter(referee, monkeypatch):
    # A clock that counts rounds of training makes this the same on a quick machine and a slow one.
    monkeypatch.setattr("time.process_time", itertools.count().__next__)
    monkeypatch.setitem(ppo["train"].__globals__, "CAN_MEASURE", False)
    network = ppo["train"](1, {}, 0)
    referee("new", "learner", "mine")
    np.savez(referee.folder / "mine" / "weights.npz", *network.weights)
    referee("compare", "mine/", "counter", "--seed", "learning", "--move-ms", 60000, "--jobs", 1)

"""Stable-Baselines3 trains on the environment as it is, and what it learns is served."""

import re
import warnings

import flip7
import numpy as np
import pytest
from harness import SOURCE
from helpers import ENV_ID, need_module

pytestmark = pytest.mark.slow


@pytest.fixture
def baselines():
    return need_module("stable_baselines3")


def test_its_own_checker_passes(baselines):
    import gymnasium
    from stable_baselines3.common.env_checker import check_env
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ENV_ID))


def test_ppo_learns_when_to_hit(baselines):
    from stable_baselines3.common.env_util import make_vec_env
    games = make_vec_env(ENV_ID, 8, seed=0, env_kwargs=dict(seats=2, target=30, rivals="random"))
    model = baselines.PPO("MlpPolicy", games, n_steps=128, batch_size=256, learning_rate=0.003, seed=0)
    turns = flip7.SelfPlay(200, 2, target=30).reset(1)
    # With one card in hand a hit is nearly always right, and it is one action in twenty.
    openings = turns.observations[turns.masks[:, 1] == 1]

    def share_of_hits():
        return np.mean(model.predict(openings)[0] == 1)

    assert share_of_hits() < 0.2
    # Processors round differently, so no seed fixes the steps that it takes: usually 26,000 to 39,000.
    while share_of_hits() <= 0.6:
        assert model.num_timesteps < 130000, f"it still hits only {share_of_hits():.0%} of its openings"
        model.learn(13000, reset_num_timesteps=False)


def test_the_manuals_model_is_trained_and_plays_at_a_table_of_another_size(baselines, referee, monkeypatch):
    section = (SOURCE / "docs" / "guides" / "training.md").read_text("utf-8")
    train, bot = re.findall(r"^```python\n(.*?)^```", section, flags=re.M | re.S)[:2]
    monkeypatch.chdir(referee.folder)
    exec(re.sub(r"learn\([\d_]+\)", "learn(1)", train), {})
    referee("run", referee.write("bot.py", bot), "counter", "--seats", 7, "--games", 7, "--jobs", 1,
            "--strict", "--move-ms", 60000, "--startup-ms", 120000)

import copy
import pickle
import warnings

import flip7
import numpy as np
import pytest
from helpers import ENV_ID, action_of, all_same_bits, need_gymnasium, random_actions, same_bits

gymnasium = need_gymnasium()
from gymnasium.utils.env_checker import check_env  # noqa: E402
from gymnasium.wrappers import vector as wrappers  # noqa: E402

GAIN = flip7.OBSERVATION_NAMES.index("seat0.gain")


def counting(observations, masks):
    return np.where(masks[:, 1], observations[:, GAIN] > 0, (masks * np.arange(20)).argmax(axis=1))


def first_games(count, policy=counting, **options):
    """What each of these games earned in all."""
    games = gymnasium.make_vec(ENV_ID, count, **options)
    (observations, info), totals, playing = games.reset(seed=0), np.zeros(count), np.ones(count, bool)
    while playing.any():
        observations, rewards, ended, _, info = games.step(policy(observations, info["action_mask"]))
        totals += rewards * playing
        playing &= ~ended
    return totals


@pytest.mark.parametrize("options",
                         [{},
                          dict(seats=18, rules="revised", rivals=["racer", "random", counting]),
                          dict(rules="brutal", reward="shaped", rivals="champion", render_mode="rgb_array"),
                          dict(seats=2, target=1, reward="shaped", deck="freeze=1", render_mode="ansi")])
def test_check_env_passes_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ENV_ID, **options).unwrapped)


@pytest.mark.parametrize("options", [
    dict(rules="vengeance"), dict(rivals=["random", "stay-at 20"], max_episode_steps=4),
    dict(rivals=[counting, "racer", counting])])
def test_the_native_vector_plays_the_games_of_single_environments(options):
    options, rng, ends = dict(options, target=40, reward="shaped"), np.random.default_rng(0), 0
    native, plain = (gymnasium.make_vec(ENV_ID, 5, mode, **options) for mode in (None, "sync"))
    assert native.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    calls = [
        lambda env: env.reset(seed=9), lambda env: env.reset(),
        lambda env: env.reset(seed=[4, None, 1, 1, 0]),
        lambda env: env.reset(options={"reset_mask": np.arange(5) < 2})]
    for reset in calls:
        for step in range(30):
            actions = rng.integers(0, 4, 5)
            *ours, our_info = native.step(actions) if step else reset(native)
            *theirs, their_info = plain.step(actions) if step else reset(plain)
            assert all_same_bits(ours, theirs) and our_info.keys() == their_info.keys()
            if step or reset is not calls[-1]:
                assert all(same_bits(our_info[key], their_info[key]) for key in our_info)
            ends += (ours[2] | ours[3]).sum() if step else 0
    assert ends > 20


@pytest.mark.parametrize("wrap", [
    wrappers.RecordEpisodeStatistics, wrappers.NormalizeObservation, wrappers.NormalizeReward,
    wrappers.DictInfoToList, wrappers.FlattenObservation, lambda env: wrappers.ClipReward(env, 0, 0.5),
    lambda env: wrappers.DtypeObservation(env, np.float32)])
def test_it_works_under_a_vector_wrapper(wrap):
    games, ends = wrap(gymnasium.make_vec(ENV_ID, 4, target=30)), 0
    games.reset(seed=0)
    for _ in range(30):
        observations, rewards, ended, _, _ = games.step(games.action_space.sample())
        assert observations.shape == (4,
                                      417) and np.isfinite(observations).all() and np.isfinite(rewards).all()
        ends += ended.sum()
    assert ends > 0


@pytest.mark.parametrize("make", [
    lambda: gymnasium.make(ENV_ID, rivals=[counting, "random"], reward="shaped", target=60),
    lambda: gymnasium.make(ENV_ID, rules="vengeance", rivals="random", render_mode="ansi", target=60),
    lambda: gymnasium.make_vec(ENV_ID, 3, rules="brutal", reward="shaped", max_episode_steps=9)])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_at_any_time_plays_on_alike(make, duplicate):
    env = duplicate(make())
    env.reset(seed=0)
    for step in range(40):
        if step % 15 == 0:
            twin = duplicate(env)
        action = np.ones(env.action_space.shape, int) * (step % 3 > 0)
        outcome = env.step(action)[:4]
        assert all_same_bits(outcome, twin.step(action)[:4])
        if np.all(outcome[2]):
            assert same_bits(env.reset()[0], twin.reset()[0])


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_generator_that_is_handed_to_it_decides_the_next_games(make):
    env, starts = make(ENV_ID).unwrapped, []
    for seed in 1, 2, 1:
        env.np_random = np.random.default_rng(seed)
        starts.append(env.reset()[0].tobytes() + env.reset()[0].tobytes())
    assert starts[0] == starts[2] != starts[1]


@pytest.mark.parametrize("rules", ["classic", "brutal"])
def test_rescaling_by_the_bounds_loses_nothing(rules):
    env = gymnasium.wrappers.RescaleObservation(gymnasium.make(ENV_ID, rules=rules), np.float32(-1), 1)
    names, plain, scaled = flip7.observation_names(rules), [], [env.reset(seed=0)[0]]
    for step in range(200):
        plain.append(flip7.observe(env.unwrapped.position())[0])
        observation, _, ended, *_ = env.step(int(step % 3 > 0))
        scaled.append(env.reset()[0] if ended else observation)
    plain, scaled = np.array(plain), np.array(scaled[:-1])
    assert all(len(set(before.round(4))) <= len(set(after)) for before, after in zip(plain.T, scaled.T))
    assert abs(scaled).max() <= 1 + 1e-6
    for name in "round", "seat0.total", "seat0.points", "seat0.to_target", "seat0.lead", "seat0.gain":
        assert np.ptp(scaled[:, names.index(name)]) > 0.05, name


@pytest.mark.parametrize("name, arguments", [
    ("FrameStackObservation", [2]), ("DelayObservation", [2]), ("NormalizeObservation", []),
    ("MaxAndSkipObservation", [2]), ("StickyAction", [0.3]), ("Autoreset", []), ("RenderCollection", []),
    ("TimeAwareObservation", []), ("RecordEpisodeStatistics", []), ("AddRenderObservation", [])])
def test_it_works_under_a_wrapper(name, arguments):
    env = gymnasium.make(ENV_ID, rules="vengeance", target=20, max_episode_steps=50, render_mode="rgb_array")
    env, ended = getattr(gymnasium.wrappers, name)(env, *arguments), False
    env.reset(seed=0)
    while not ended:
        observation, _, ended, *_ = env.step(0)
        assert observation in env.observation_space


@pytest.mark.slow
def test_it_works_in_other_processes():
    games = gymnasium.make_vec(ENV_ID, 2, "async", vector_kwargs={"context": "spawn"})
    assert same_bits(games.reset(seed=5)[0], gymnasium.make_vec(ENV_ID, 2).reset(seed=5)[0])
    games.close()


def test_the_learner_moves_round_the_table_and_earns_one_for_a_win():
    env, seats, rewards = gymnasium.make(ENV_ID, target=50).unwrapped, [], set()
    for game in range(12):
        (observation, info), ended = env.reset(seed=None if game else 0), False
        seats.append(info["seat"])
        while not ended:
            question = env.position().to_question()
            assert question["you"] == seats[-1] and same_bits(env.action_masks(), info["action_mask"])
            assert all_same_bits(flip7.observe(question), (observation, info["action_mask"]))
            observation, reward, ended, truncated, info = env.step(
                counting(observation[None],
                         env.action_masks()[None])[0])
            assert reward == (ended and env.position().winner() == seats[-1])
            assert observation in env.observation_space and not truncated and not info["illegal"]
        rewards.add(reward)
    assert seats == [(seats[0] + game) % 4 for game in range(12)] and rewards == {0, 1}
    with pytest.warns(UserWarning, match="call reset"):
        assert all_same_bits(env.step(0)[:4], (observation, 0.0, True, False))


def test_an_illegal_action_plays_the_protocols_first_legal_move():
    env, kinds = gymnasium.make(ENV_ID, target=2000).unwrapped, set()
    env.reset(seed=0)
    for step in range(150):
        position, twin = env.position(), copy.deepcopy(env)
        observation, *_, info = env.step(np.flatnonzero(env.action_masks() == 0)[step % 5])
        wanted, *_, twin_info = twin.step(action_of(position.legal_moves()[0], position.actor, 4))
        assert same_bits(observation, wanted) and (info["illegal"], twin_info["illegal"]) == (True, False)
        kinds.add(position.need)
        if info["action_mask"].sum() == 1:
            env.reset()
    assert kinds == {"turn", "target"}


def test_rivals_sit_in_the_order_listed_and_see_their_own_hands():
    def spy(place):
        def policy(observations, masks):
            totals[place] += observations[:,
                                          flip7.OBSERVATION_NAMES.index(f"seat{3 - place}.points")].tolist()
            return np.where(masks[:, 1], observations[:, GAIN] > 0, 0)
        return policy
    totals = {1: [], 2: []}
    # The learner stays at once, so the hand that both rivals see at its place stays small.
    first_games(40, lambda _, masks: np.zeros(len(masks), int), seats=3, rivals=[spy(1), spy(2)], target=60)
    assert all(len(points) > 100 and np.mean(points) < 0.1 for points in totals.values())


def test_a_longer_list_of_rivals_is_a_pool():
    shares = [
        first_games(300, seats=2, rivals=rivals).mean()
        for rivals in ("racer", ["racer", "stay-at 0"], "stay-at 0")]
    assert shares[0] + 0.1 < shares[1] < shares[2] - 0.1


def test_a_policy_that_fails_leaves_the_environment_asking_for_a_reset():
    answers = [lambda masks: masks.argmax(axis=1)]
    games = gymnasium.make_vec(ENV_ID, 8, rivals=lambda _, masks: answers[-1](masks))
    for wrong, error in [(lambda masks: 1 / 0, ZeroDivisionError), (lambda masks: masks, ValueError),
                         (lambda masks: [99] * len(masks), ValueError),
                         (lambda _: games.step([0] * 8), RuntimeError)]:
        games.reset(seed=0)
        answers.append(wrong)
        with pytest.raises(error):
            games.step([0] * 8)
        answers.pop()
        with pytest.raises(RuntimeError, match="call reset first"):
            games.step([0] * 8)


@pytest.mark.parametrize("rules", ["classic", "vengeance"])
def test_shaped_rewards_keep_the_mean_and_cut_the_noise(rules):
    gain = flip7.observation_names(rules).index("seat0.gain")

    def policy(observations, masks):
        return np.where(masks[:, 1], observations[:, gain] > 0, (masks * np.arange(len(masks.T))).argmax(1))
    plain, shaped = (first_games(300, policy, rules=rules, reward=reward) for reward in ("win", "shaped"))
    assert abs((plain - shaped).mean()) < 4 * (plain - shaped).std() / 300 ** 0.5
    assert shaped.var() < plain.var() / 3


def test_its_images_keep_one_size_and_follow_the_game():
    games, frames = gymnasium.make_vec(ENV_ID, 2, seats=3, target=30, render_mode="rgb_array"), []
    games.reset(seed=0)
    for _ in range(10):
        games.step([1, 1])
        frames += games.render()
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((150, 648, 3), "uint8")}
    assert len({frame.tobytes() for frame in frames}) > 15  # Two games may end alike.


def test_it_draws_the_table(capsys):
    env = gymnasium.make(ENV_ID, seats=2, render_mode="ansi")
    seat = env.reset(seed=1)[1]["seat"]
    assert f"seat {seat}  you" in env.render() and f"Seat {seat}: " in env.render()
    games = gymnasium.make_vec(ENV_ID, 2, seats=2, render_mode="human")
    games.reset(seed=1)
    assert capsys.readouterr().out.startswith(env.render())


@pytest.mark.parametrize("options, cause", [(dict(rivals="countr"), "'countr' is no bundled bot"),
                                            (dict(rivals="champion --depth 9"), "no bundled bot"),
                                            (dict(rivals="stay-at -1"), "no bundled bot"),
                                            (dict(rivals=[]), "empty list"), (dict(rivals=None), "is None"),
                                            (dict(rivals=[3]), "3 is no bundled bot"),
                                            (dict(rivals=["racer"] * 300), "at most 256"),
                                            (dict(seats=1), "2 to 18 seats"),
                                            (dict(reward="points"), "'win' or 'shaped'")])
def test_a_wrong_option_is_refused_with_its_cause(options, cause):
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(ValueError, match=cause):
            make(ENV_ID, **options)


@pytest.mark.parametrize("action", [-1, 20, 2 ** 70, 1.0, "hit", None, [1, 1], np.uint64(2 ** 63)])
def test_what_is_not_an_action_is_refused_and_changes_nothing(action):
    env = gymnasium.make(ENV_ID).unwrapped
    env.reset(seed=0)
    before = env.position()
    with pytest.raises(ValueError):
        env.step(action)
    assert env.position() == before


def test_random_legal_moves_are_never_called_illegal():
    games, rng = gymnasium.make_vec(ENV_ID, 64, seats=6, target=20), np.random.default_rng(0)
    info = games.reset(seed=0)[1]
    for _ in range(50):
        info = games.step(random_actions(info["action_mask"], rng))[4]
        assert not info["illegal"].any() and info["action_mask"].any(axis=1).all()

"""Optuna and CMA-ES on a trial of `make tuning`: how far short of the best they end, by number of games.

Both get what help a careful user could give, and more: every setting plays the best one known, and the
answer is an average of their good settings, which is less noisy than the luckiest one.
"""

import argparse
import math
import statistics
import subprocess

import cma
import optuna

BY_WINS, BY_MIRRORED_WINS, BY_MIRRORED_WINS_LESS_LUCK = range(3)
MEASURING_GAMES = 20_000


class Trial:
    """Takes points in the unit cube, as `tune` does."""

    def __init__(self, program, name):
        self.server = subprocess.Popen(
            [program, "serve", name], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ranges = [text.split("=")[1].split(":") for text in self.server.stdout.readline().split()]
        self.matches = 0

    def values(self, point):
        for place, (low, high, *kinds) in zip(point, self.ranges):
            low, high = float(low), float(high)
            value = low * (high / low) ** place if "log" in kinds else low + place * (high - low)
            yield round(value) if "int" in kinds else value

    def lead(self, point, games, method):
        self.matches += 1
        print(method, games // 2 * 2, f"rival-{self.matches}", *self.values(point),
              file=self.server.stdin, flush=True)
        return float(self.server.stdout.readline())


def mean_point(points):
    return [statistics.fmean(places) for places in zip(*points)]


def settings_for(games):
    """A hundred for 10,000 games, and more of them, each played longer, for more."""
    return round(100 * (games / 10_000) ** 0.25)


def with_optuna(trial, games, method, seed):
    count = settings_for(games)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(lambda asked: trial.lead(
        [asked.suggest_float(f"x{at}", 0, 1) for at in range(len(trial.ranges))], games // count, method
    ), count)
    top = sorted(study.trials, key=lambda done: -done.value)[:count // 5]
    return mean_point(done.params.values() for done in top)


def with_cma(trial, games, method, seed):
    search = cma.CMAEvolutionStrategy(
        [0.5] * len(trial.ranges), 0.25, {"bounds": [0, 1], "popsize": 12, "seed": seed, "verbose": -9})
    generations = 2 * settings_for(games) // search.popsize
    means = []
    for _ in range(generations):
        points = search.ask()
        each = games // generations // len(points)
        search.tell(points, [-trial.lead(point, each, method) for point in points])
        means.append(search.result.xfavorite)
    return mean_point(means[-generations // 3:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--trial", default="five")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--wins", type=int, nargs="*", default=[10_000, 80_000, 320_000])
    parser.add_argument("--less-luck", type=int, nargs="*", default=[10_000])
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    trial = Trial(options.program, options.trial)
    print(f"Optuna {optuna.__version__}, cma {cma.__version__}")
    for label, method, budgets in [("wins", BY_WINS, options.wins),
                                   ("mirror pairs less luck", BY_MIRRORED_WINS_LESS_LUCK, options.less_luck)]:
        for games in budgets:
            for name, search in [("Optuna's TPE", with_optuna), ("CMA-ES", with_cma)]:
                short_by = [-trial.lead(search(trial, games, method, seed), MEASURING_GAMES, BY_MIRRORED_WINS)
                            for seed in range(1, options.seeds + 1)]
                error = statistics.stdev(short_by) / math.sqrt(options.seeds)
                print(f"{name} on {games:,} games, by {label}: {statistics.fmean(short_by):.1f} ±{error:.1f} "
                      f"Elo short, in {options.seeds} seeds", flush=True)
    trial.server.communicate()


if __name__ == "__main__":
    main()

"""Your Flip 7 bot: the network that `python3 ppo.py` trains. A word after its name picks other weights."""

import sys
from functools import cache
from pathlib import Path

from ppo import Array, Edition, Network, edition_of  # First, since it explains a missing package.

import flip7
import numpy as np


@cache
def network_for(edition: Edition) -> Network:
    if len(sys.argv) > 1 or edition.weights.exists():
        return Network.load(Path(sys.argv[1]) if len(sys.argv) > 1 else edition.weights)
    print(f"There is no {edition.weights.name}, so this bot plays untrained. "
          f"Run: python3 ppo.py --rules {edition.rules}", file=sys.stderr)
    return Network.untrained(np.random.default_rng(0), edition)


def policy(observations: Array, masks: Array) -> Array:
    return network_for(edition_of(observations)).best_actions(observations, masks)


flip7.serve(policy)

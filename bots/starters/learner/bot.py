"""Your Flip 7 bot: the network that `python3 ppo.py` trains. A word after its name picks other weights."""

import sys
from pathlib import Path

try:
    import flip7
    import numpy as np
except ModuleNotFoundError as error:
    sys.exit(f"{sys.executable} has no module {error.name}. Run `pip install .` in flip7's source folder, or "
             "activate the virtual environment in which you did. docs/python.md has the details.")

from ppo import WEIGHTS, Network

if len(sys.argv) > 1 or WEIGHTS.exists():
    network = Network.load(Path(sys.argv[1]) if len(sys.argv) > 1 else WEIGHTS)
else:
    print("There is no weights.npz, so this bot plays untrained. Run: python3 ppo.py", file=sys.stderr)
    network = Network.untrained(np.random.default_rng(0))

flip7.serve(network.best_actions)

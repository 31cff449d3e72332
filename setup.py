"""Lets pip install the Python package from the top of the tree, and so from a git URL."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parent / "python" / "setup.py"), run_name="__main__")

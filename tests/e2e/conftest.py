import os
import sys

import pytest
from harness import PREFIX, Flip7


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    """A version manager's python3 is a script that takes far longer to start than the interpreter."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.fixture
def flip7(tmp_path):
    """The program as built."""
    program = Flip7(tmp_path)
    yield program
    program.close()


@pytest.fixture
def installed(tmp_path):
    """The program as installed."""
    program = Flip7(tmp_path, PREFIX / "bin" / "flip7")
    yield program
    program.close()

"""Builds the Python package, from this folder or from the top of the source tree.

The engine's C lies outside this folder, so the build always works from the top. That also gives the package's
source archive the layout of the tree.
"""

import os
import re
from pathlib import Path

from setuptools import Extension, setup

os.chdir(Path(__file__).resolve().parents[1])

C_FOLDERS = ("engine", "bots/strategy", "python/native")
# As in engine/model/local.mk: a fused multiply-add rounds differently, and a seed must repeat everywhere.
C_FLAGS = ["-std=c11", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden"]
if not re.search(r"(^|\s)-O", os.environ.get("CFLAGS", "")):
    C_FLAGS.append("-O3")
VERSION = re.findall(r"AC_INIT\(\[flip7\], \[([^]]+)\]", Path("configure.ac").read_text("utf-8"))[0]


def files(pattern: str) -> list[str]:
    return sorted(str(path) for folder in C_FOLDERS for path in Path(folder).rglob(pattern))


def needs_cjson(source: str) -> bool:
    return b"#include <cjson/" in Path(source).read_bytes()


native = Extension(
    "flip7._native",
    sources=[source for source in files("*.c") if not needs_cjson(source)],
    depends=files("*.h") + files("*.inc") + ["configure.ac"],
    include_dirs=["."],
    define_macros=[("PACKAGE_VERSION", f'"{VERSION}"')],
    libraries=["m"],
    extra_compile_args=C_FLAGS,
)

setup(
    name="flip7",
    version=VERSION,
    description="The card game Flip 7 for reinforcement learning and search, on the flip7 referee's engine",
    long_description=Path("docs/python.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.9",
    install_requires=["numpy>=1.21"],
    extras_require={"gymnasium": ["gymnasium>=1.1"], "pettingzoo": ["gymnasium>=1.1", "pettingzoo>=1.24"]},
    package_dir={"": "python/src"},
    packages=["flip7"],
    package_data={"flip7": ["py.typed", "*.pyi"]},
    ext_modules=[native],
    options={"build": {"build_base": "build/setuptools"}},
)

"""Runs a bot in Pyodide as `python3 FILE ARGUMENT...` would, and says where it went wrong."""

import json
import os
import runpy
import sys
import traceback

FOLDER = "/bot/"


def describe(error: BaseException) -> dict[str, object]:
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if frame.filename.startswith(FOLDER)]
    report.stack[:] = report.stack[report.stack.index(own[0]):] if own else []
    headline = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, ModuleNotFoundError):
        headline += ". Here a bot can import only Python's standard library and its own files."
    detail = "".join(report.format()).replace(FOLDER, "")
    trouble: dict[str, object] = {"headline": headline, "detail": detail}
    places = [(frame.filename, frame.lineno) for frame in own]
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(FOLDER):
        places.append((error.filename or "", error.lineno))
    if places:
        trouble.update(file=places[-1][0].removeprefix(FOLDER), line=places[-1][1] or 1)
    return trouble


def run(request: str) -> str:
    """Takes the command's words and variables as JSON, and returns the trouble, or null."""
    words, env = json.loads(request)
    main = FOLDER + words[0]
    os.chdir(FOLDER)
    os.makedirs("/tmp/flip7-state")
    os.environ.update(env, FLIP7_STATE="/tmp/flip7-state")
    sys.argv[:] = words
    sys.path[0] = os.path.dirname(main)
    # The referee sets PYTHONUNBUFFERED, so no line waits for a flush.
    streams = {"stdin": open(0, closefd=False), "stdout": open(1, "w", 1, closefd=False),
               "stderr": open(2, "w", 1, errors="backslashreplace", closefd=False)}
    for name, stream in streams.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    try:
        runpy.run_path(main, run_name="__main__")
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            return json.dumps(describe(error))
    return "null"

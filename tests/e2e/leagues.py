"""A small league for the tests: two quick house bots, and a margin that a hundred games reach."""

import csv
import http.client
import json
import os
import sys
from urllib.parse import urlsplit

from harness import BOT, PATIENCE, by_name, json_lines, wait_for

RULES = {"bots": ["counter", "house=stay-at 20"], "margin": 300, "jobs": 1}


def source(stay_at=25, setup="", on_question="answer(ask)"):
    text = BOT.format(setup=setup, on_line="    pass", on_question=" " * 8 + on_question,
                      ready={"type": "ready", "games": 64})
    return text.replace("< 25", f"< {stay_at}")


class League:
    def __init__(self, flip7, sandbox=False, **rules):
        self.flip7 = flip7
        self.folder = flip7.folder / "cs101"
        self.process = self.address = None
        (self.folder / "submissions").mkdir(parents=True, exist_ok=True)
        self.rules = {**RULES, "no_sandbox": not sandbox}
        self.set_rules(**rules)

    def set_rules(self, **rules):
        self.rules.update(rules)
        self.write("league.json", json.dumps(self.rules))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def hand_in(self, name, text=None, file="bot.py"):
        """As an upload lies, since the league need not wait for one to stop changing."""
        draft = self.write(".draft", source() if text is None else text)
        (self.folder / f"submissions/{name}.upload").mkdir(exist_ok=True)
        draft.rename(self.folder / f"submissions/{name}.upload/{file}")

    def run(self, *arguments, **options):
        return self.flip7("league", self.folder, "--once", *arguments, **options)

    def grades(self, *arguments, **options):
        return by_name(json.loads(self.run("--json", *arguments, **options).stdout))

    def start(self, *arguments, **options):
        env = {**os.environ, "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
        with open(self.flip7.folder / "league.log", "a") as log:
            self.process = self.flip7.start("league", self.folder, *arguments, stderr=log, env=env, **options)
        return self.process

    def serve(self, *arguments, **options):
        line = self.start("--serve", "0", *arguments, **options).stdout.readline()
        assert "http://127.0.0.1:" in line, self.log()
        self.address = line.split()[-1]
        return self

    def log(self):
        return (self.flip7.folder / "league.log").read_text()

    def table(self, name):
        if not (self.folder / name).exists():
            return {}
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return {row["name"]: row for row in csv.DictReader(file)}

    def wait_for_row(self, name, what, condition):
        """Of the grade sheet that a running league keeps."""
        def row():
            assert self.process.poll() is None, self.log()
            found = self.table("grades.csv").get(name)
            return found and condition(found) and found
        return wait_for(row, f"{name} {what}")

    def wait_until_rated(self, name, other_than=None):
        return self.wait_for_row(name, "to be rated",
                                 lambda row: row["status"] == "rated" and row["version"] != other_than)

    def games(self):
        files = sorted((self.folder / "results").iterdir())
        return [line for file in files for line in json_lines(file.read_text()) if line["type"] == "game"]

    def kept(self, name):
        return sorted(self.folder.glob(f"kept/{name}/0*"))

    def link(self, name):
        return "/" + self.table("links.csv")[name]["path"]

    @property
    def place(self):
        return "127.0.0.1", urlsplit(self.address).port

    def request(self, method, path, body=None, **headers):
        """The status, the body and the headers. The path is sent just as it is."""
        connection = http.client.HTTPConnection(*self.place, timeout=PATIENCE)
        try:
            connection.request(method, path, body, {key.replace("_", "-"): headers[key] for key in headers})
            answer = connection.getresponse()
            return answer.status, answer.read(), answer.headers
        finally:
            connection.close()

    def status(self, name):
        return json.loads(self.request("GET", self.link(name) + "status.json")[1])

"""`flip7 web`, on a stand-in for the site. tests/web/ tries the real one in browsers."""

import http.client
import shutil
from urllib.parse import urlsplit

import pytest
from harness import PROGRAM, Flip7

FILES = {"index.html": "home", "flip7-offline.js": "", "deep/engine.wasm": "code"}


@pytest.fixture
def moved(tmp_path):
    """A copy of the program, which looks for the site beside itself."""
    (tmp_path / "bin").mkdir()
    program = Flip7(tmp_path, shutil.copy(PROGRAM, tmp_path / "bin"))
    for name, text in FILES.items():
        program.write(f"share/flip7/web/{name}", text)
    yield program
    program.close()


def test_it_serves_the_site_on_loopback_and_nothing_else(moved):
    moved.write("share/flip7/secret.txt", "secret")
    address = urlsplit(moved.start("web", "--serve", 0).stdout.readline().strip())
    assert address.hostname == "127.0.0.1"

    def ask(path, method="GET"):
        connection = http.client.HTTPConnection(address.hostname, address.port)
        connection.request(method, path)
        answer = connection.getresponse()
        return answer.status, answer.getheader("Content-Type"), answer.read()

    assert ask("/?rules=classic") == (200, "text/html; charset=utf-8", b"home")
    assert ask("/deep/engine.wasm") == (200, "application/wasm", b"code")
    for path in "/../secret.txt", "/deep/../../secret.txt", "/%2e%2e/secret.txt", "/deep", "/none":
        assert ask(path)[0] == 404
    assert ask("/index.html", "DELETE")[0] == 405


def test_out_replaces_an_earlier_copy_and_nobody_elses_files(moved):
    moved.write("public/CNAME", "mine")
    moved("web", "--out", "public")
    moved.write("share/flip7/web/index.html", "newer")
    moved("web", "--out", "public")
    public = moved.folder / "public"
    written = {str(path.relative_to(public)): path.read_text()
               for path in public.rglob("*") if path.is_file()}
    assert written == {**FILES, "index.html": "newer", "CNAME": "mine"}

    moved.write("blog/index.html", "mine")
    assert "blog/index.html would be overwritten" in moved("web", "--out", "blog", status=2).stderr
    assert [path.read_text() for path in (moved.folder / "blog").iterdir()] == ["mine"]
    assert "the site itself" in moved("web", "--out", "share/flip7/web", status=2).stderr
    assert "one of the two" in moved("web", "--out", "new", "--serve", 0, status=2).stderr


def test_a_build_without_the_site_says_how_to_get_it(moved):
    shutil.rmtree(moved.folder / "share")
    done = moved("web", "--out", "public", status=None)
    if done.returncode == 0:
        pytest.skip("this machine has the site installed")
    assert done.returncode == 2 and "./quickstart web" in done.stderr
    assert "./quickstart web" in moved("web", "--serve", 0, status=2).stderr

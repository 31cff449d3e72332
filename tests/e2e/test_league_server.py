"""The league's server, with real clients on loopback. The tests share a league, each as its own entrant."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import PATIENCE, Flip7, need, wait_for
from leagues import League, source
from machine import need_sandbox

pytestmark = pytest.mark.classes

LIMIT = 32 << 20
ENTRANTS = ["ada", "rival", "big", "broken", "twice", "hostile", "eager", "careless", "../Zoë <b>"]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    need_sandbox()
    flip7 = Flip7(tmp_path_factory.mktemp("served"))
    league = League(flip7, sandbox=True)
    league.write("entrants.csv", "name\n" + "".join(f"{name}\n" for name in ENTRANTS))
    yield league.serve()
    flip7.close()
    assert "Sanitizer" not in league.log() and "server stopped" not in league.log(), league.log()


def uploads(league, name):
    return {path.name: path.read_bytes() for path in league.folder.glob(f"submissions/{name}.upload/*")}


def raw(league, request):
    client = socket.create_connection(league.place, timeout=PATIENCE)
    client.sendall(request.encode("latin-1"))
    return client


def answer_to(client):
    with client, client.makefile("rb") as stream:
        return stream.read().decode("latin-1")


def wait_for_status(league, name, condition):
    return wait_for(lambda: condition(status := league.status(name)) and status, f"the status of {name}")


def test_an_upload_by_curl_is_rated_and_only_its_author_sees_what_it_printed(served):
    need("curl")
    assert served.status("ada") == {"status": "missing", "cause": None, "version": None, "checking": False,
                                    "trial": None}
    served.flip7.write("rival.py", source(setup="print('my own words', file=sys.stderr)"))
    link = served.address + served.link("ada")[1:]
    served.flip7.execute(["curl", "-fsS", "--noproxy", "*", "-T", "rival.py", link])
    rated = wait_for_status(served, "ada", lambda status: status["status"] == "rated")
    public = {row["name"]: row for row in json.loads(served.request("GET", "/standings.json")[1])["bots"]}
    assert public["ada"]["version"] == rated["version"] and "rival" not in public
    wait_for(lambda: b"my own words" in served.request("GET", served.link("ada"))[1], "her log on her page")

    assert served.request("PUT", served.link("ada") + "bot.py", "mistake(\n")[0] == 202
    at_once = served.status("ada")
    assert at_once["checking"] or at_once["cause"], "the old verdict must not pass for the new one"
    failed = wait_for_status(served, "ada", lambda status: status["cause"])
    wait_for_status(served, "ada", lambda status: not status["checking"])
    assert "SyntaxError" in failed["cause"] and failed["version"] == rated["version"]
    assert str(served.folder) not in failed["cause"] and list(uploads(served, "ada")) == ["bot.py"]
    for path in ("/", "/detail.js", served.link("rival")):
        status, page, headers = served.request("GET", path)
        assert status == 200 and b"my own words" not in page and b"mistake(" not in page
        assert headers["Referrer-Policy"] == "no-referrer"
    assert served.link("ada")[3:-1] not in served.log()


def test_a_wrong_token_or_a_path_that_climbs_gets_the_same_404_as_any_other(served):
    link = served.link("rival")
    wrong = link[:-2] + ("0" if link[-2] != "0" else "1") + "/"
    (served.folder / "site/leak.txt").symlink_to("../links.csv")
    (served.folder / "site/up").symlink_to("..")
    paths = [wrong, wrong[:-1], wrong + "status.json", link[:-2] + "/", link[:-1] + "0/", link.upper(),
             "/u/", "/u", "/links.csv", "/../links.csv", "/%2e%2e/links.csv", "/..%2flinks.csv",
             "/..%5clinks.csv", "/%",
             "/" + str(served.folder / "links.csv"), "/index.html%00.txt", "/leak.txt", "/up/links.csv",
             "/results/", "/grades.csv", link + "made.json", link + "../../links.csv",
             link + "..%2fada%2fown.json"]
    usual = served.request("GET", "/nothing")[:2]
    assert usual[0] == 404
    assert [path for path in paths if served.request("GET", path)[:2] != usual] == []
    for method in ("PUT", "POST", "DELETE"):
        for path in (wrong + "bot.py", "/index.html", link + "../../bot.py"):
            assert served.request(method, path, "x")[:2] == usual
    assert served.request("POST", link, "x")[0] == 405
    assert served.request("GET", link[:-1])[2]["Location"] == link[3:]
    assert uploads(served, "rival") == {}


def test_a_browser_that_has_a_file_is_not_sent_it_again(served):
    served.write("site/notes.txt", "the rules")
    status, body, headers = served.request("GET", "/notes.txt?123")
    assert (status, body) == (200, b"the rules")
    assert served.request("GET", "/notes.txt", If_None_Match=headers["ETag"])[:2] == (304, b"")
    assert served.request("HEAD", "/")[:2] == (200, b"")


def test_a_body_past_the_limit_gets_413_however_it_is_sent(served):
    path = served.link("big") + "bot.zip"
    chunks = (b"x" * (1 << 20) for _ in range(34))
    for body in (b"x" * (LIMIT + 1), chunks):
        status, answer, _ = served.request("PUT", path, body)
        assert status == 413 and b"32 MiB" in answer
    announced = raw(served, f"PUT {path} HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999999\r\n\r\n")
    assert answer_to(announced).startswith("HTTP/1.1 413")
    assert uploads(served, "big") == {}


def test_a_broken_upload_changes_nothing(served):
    path = served.link("broken") + "bot.txt"
    assert served.request("PUT", path, "first")[0] == 202
    for rest in ("Content-Length: 100\r\n\r\nhalf", "Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n",
                 "Transfer-Encoding: chunked\r\n\r\nzz\r\n", "Content-Length: -4\r\n\r\nhalf",
                 "Content-Length: 4\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n", "\r\n"):
        client = raw(served, f"PUT {path} HTTP/1.1\r\nHost: x\r\n{rest}")
        client.shutdown(socket.SHUT_WR)
        assert " 202 " not in answer_to(client)
    assert served.request("PUT", path, "")[0] == 400
    assert uploads(served, "broken") == {"bot.txt": b"first"}
    wait_for(lambda: not list(served.folder.glob("work/drafts/upload-*")), "the drafts to go")


def test_of_two_uploads_at_once_the_one_that_ends_last_counts_whole(served):
    head = "PUT " + served.link("twice") + "{} HTTP/1.1\r\nHost: x\r\nContent-Length: 8\r\n\r\n{}"
    first, second = raw(served, head.format("a.txt", "aaaa")), raw(served, head.format("b.txt", "bbbb"))
    for client, rest in ((second, b"bbbb"), (first, b"aaaa")):
        client.sendall(rest)
        assert answer_to(client).startswith("HTTP/1.1 202")
    assert uploads(served, "twice") == {"a.txt": b"aaaaaaaa"}


def test_the_token_decides_whose_an_upload_is_whatever_the_file_is_called(served):
    names = ["rival.txt", "..%2F..%2Flinks.csv", "..%5Crival.txt", "%2e%2e", ".DS_Store", "Thumbs.db", "-rf",
             "a%0Ab%1B.txt", "%FF%FE", "x" * 600 + ".txt", "$(reboot)%3B%3Cscript%3E", "counter.txt",
             "Rival_1_assignsubmission_file_x.txt"]
    links = (served.folder / "links.csv").read_text()
    for name in names:
        assert served.request("PUT", served.link("hostile") + name, name)[0] == 202
        assert list(uploads(served, "hostile").values()) == [name.encode()]
    assert served.request("PUT", served.link("../Zoë <b>") + "notes.pdf", "x")[0] == 202
    for name in ("hostile", "../Zoë <b>"):
        wait_for_status(served, name, lambda status: status["status"] == "rejected")
    assert served.status("rival")["status"] == "missing"
    assert set(served.table("links.csv")) == set(ENTRANTS)
    assert (served.folder / "links.csv").read_text() == links


def test_too_many_uploads_get_429_and_others_are_still_served(served):
    answers = [served.request("PUT", served.link("eager") + "a.txt", "x") for _ in range(40)]
    assert [answer[0] for answer in answers[:30]] == [202] * 30
    status, body, headers = answers[-1]
    assert status == 429 and b"30 in a row" in body and 0 < int(headers["Retry-After"]) <= 60
    assert served.request("PUT", served.link("careless") + "a.txt", "x")[0] == 202


def test_deleting_a_row_of_the_links_replaces_that_token(served):
    old, others = served.link("careless"), served.link("ada")
    lines = (served.folder / "links.csv").read_text().splitlines(keepends=True)
    edited = served.write("edited", "".join(line for line in lines if old[1:] not in line))
    edited.rename(served.folder / "links.csv")
    assert served.request("GET", old)[0] == 404
    wait_for(lambda: "careless" in served.table("links.csv"), "a new link")
    assert served.link("careless") != old and served.link("ada") == others
    assert served.request("GET", served.link("careless"))[0] == 200
    assert (served.folder / "links.csv").stat().st_mode & 0o777 == 0o600


def test_a_crowd_of_idle_clients_stalls_nobody_and_without_a_sandbox_nothing_is_taken(flip7):
    league = League(flip7)
    league.write("submissions/ada.txt", "not yet a bot")
    league.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (512, 512)))
    assert league.request("GET", league.link("ada"))[0] == 200, "an entry has its link from the start"
    openings = ["", "GET / HT", "GET / HTTP/1.1\r\nHost: x\r\n\r\n", "\0\xff junk\r\n\r\n"]
    idle = [raw(league, opening) for opening in openings * 150]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: league.request("GET", "/standings.json")[0], range(20))) == {200}
    league.hand_in("ada")
    league.wait_until_rated("ada")
    for client in idle:
        client.close()
    status, body, _ = league.request("PUT", league.link("ada") + "other.py", "x")
    assert status == 403 and b"--no-sandbox" in body and list(uploads(league, "ada")) == ["bot.py"]

    port, link = league.place[1], league.link("ada")
    assert "cannot listen" in flip7("league", "other", "--no-sandbox", "--serve", port, status=2).stderr
    league.process.kill()
    league.process.wait()
    assert f":{port}/" in league.start("--serve", port).stdout.readline()
    assert league.request("GET", link)[0] == 200

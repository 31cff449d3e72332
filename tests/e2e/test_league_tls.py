"""Private links never cross a network in the clear unless the organiser says so."""

import http.client
import re
import socket
import ssl
import subprocess

import pytest
from harness import PATIENCE, SOURCE, need, wait_for
from leagues import League, source
from machine import need_sandbox

pytestmark = pytest.mark.reads_input


def make_pair(flip7, name):
    need("openssl")
    flip7.execute(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                   "-nodes", "-subj", "/CN=league", "-addext", "subjectAltName=IP:127.0.0.1",
                   "-out", f"{name}.pem", "-keyout", f"{name}.key"])


@pytest.fixture
def league(flip7):
    need_sandbox()
    made = League(flip7, sandbox=True)
    made.write("entrants.csv", "name\nada\n")
    return made


def ask(connection, *request):
    connection.request(*request)
    answer = connection.getresponse()
    answer.read()
    connection.close()
    return answer.status


def test_with_a_certificate_pages_uploads_and_refusals_all_go_over_https(flip7, league):
    make_pair(flip7, "ours")
    league.address = league.start("--serve", "0", "--tls-cert", "ours.pem", "--tls-key",
                                  "ours.key").stdout.readline().split()[-1]
    assert league.address.startswith("https://127.0.0.1:")
    trust = ssl.create_default_context(cafile=flip7.folder / "ours.pem")
    client = http.client.HTTPSConnection(*league.place, context=trust, timeout=PATIENCE)
    assert ask(client, "GET", league.link("ada")) == 200
    assert ask(client, "PUT", league.link("ada") + "bot.py", source()) == 202
    assert ask(client, "PUT", league.link("ada") + "bot.py", (b"x" * (1 << 20) for _ in range(33))) == 413
    with pytest.raises((OSError, http.client.HTTPException)):
        league.request("GET", league.link("ada"))


@pytest.mark.parametrize("options, cure", [
    ("--serve 0.0.0.0:0", "--tls-cert FILE and --tls-key FILE, or add --plain-http"),
    ("--serve [::]:0", "--plain-http"),
    ("--serve 0 --tls-cert ours.pem", "give both"),
    ("--serve 0 --tls-cert ours.pem --tls-key other.key", "cannot be used"),
    ("--serve 0 --tls-cert ours.key --tls-key ours.pem", "cannot be used"),
    ("--serve 0 --tls-cert ours.pem --tls-key none.key", "none.key")])
def test_a_port_that_would_leak_or_could_not_serve_is_never_opened(flip7, options, cure):
    make_pair(flip7, "ours")
    make_pair(flip7, "other")
    assert cure in flip7("league", League(flip7).folder, *options.split(), status=2).stderr


def test_plain_http_beyond_loopback_is_served_when_asked_for(flip7):
    """In a network of its own, which has nothing but loopback."""
    need_sandbox()
    command = flip7.command("league", League(flip7).folder, "--serve", "0.0.0.0:0", "--plain-http", "--once")
    done = flip7.execute(["bwrap", "--dev-bind", "/", "/", "--unshare-net", *command])
    assert "http://0.0.0.0:" in done.stdout


def test_the_manuals_nginx_block_wins_over_a_rule_for_scripts_and_logs_no_token(flip7, league):
    need("nginx")
    league.serve()
    [block] = re.findall(r"```nginx\n(.*?)```", (SOURCE / "docs/league-server.md").read_text(), re.S)
    folder = flip7.folder
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in
                        ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    flip7.write("nginx.conf", f"""daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{ {temporary} access_log {folder}/access.log; server {{ listen unix:{folder}/s;
        location ~* \\.js$ {{ expires 1y; }} {block.replace("8080", str(league.place[1]))} }} }}""")
    flip7.started.append(subprocess.Popen(["nginx", "-e", folder / "error.log", "-c", folder / "nginx.conf"]))

    def through_nginx(*request):
        client = http.client.HTTPConnection("league", timeout=PATIENCE)
        client.sock = socket.socket(socket.AF_UNIX)
        wait_for(lambda: client.sock.connect_ex(str(folder / "s")) == 0, "nginx")
        return ask(client, *request)
    assert through_nginx("GET", "/cs101/detail.js") == 200
    assert through_nginx("PUT", f"/cs101{league.link('ada')}bot.js", "// Empty.") == 202
    assert league.link("ada") not in (folder / "access.log").read_text() + (folder / "error.log").read_text()

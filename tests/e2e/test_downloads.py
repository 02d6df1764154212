import hashlib
import http.server
import json
import threading

import pytest

from support import ONE_JSONL, corpusmill, exported_texts, prose, run, status_of

TEXTS = prose(400)
BODY = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS).encode()
SHA256 = hashlib.sha256(BODY).hexdigest()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        server = self.server
        wanted = self.headers.get("Range") if self.headers.get("If-Range") == server.version else None
        start = int(wanted[6:-1]) if wanted else 0
        server.requests.append((self.command, start))
        self.send_response(server.troubles.pop() if server.troubles else server.status or (206 if wanted else 200))
        self.send_header("Retry-After", "0")
        self.send_header("Content-Type", server.kind)
        self.send_header("Content-Length", str(len(server.body) - start))
        self.send_header("ETag", server.version)
        if wanted:
            self.send_header("Content-Range", f"bytes {start}-{len(server.body) - 1}/{len(server.body)}")
        self.end_headers()
        return start

    def do_GET(self):
        self.wfile.write(self.server.body[self.do_HEAD() : self.server.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(requests=[], body=BODY, version='"1"', status=None, kind="text/plain", breaks_at=None)
        server.troubles = []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_TOKEN", "unused")
        server.url = f"http://127.0.0.1:{server.server_port}/data/a.jsonl?download=true"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_url_is_downloaded_once(server, out):
    run(server.url, out, *ONE_JSONL, "--dry-run")
    assert server.requests == [("HEAD", 0)]
    assert not out.exists()
    assert "a.jsonl: 0.3 of 0.3 MiB" in run(server.url, out, *ONE_JSONL, "--sha256", SHA256.upper()).stderr
    assert exported_texts(out) == TEXTS
    assert "nothing to do" in run(f"{server.url}#sha256={SHA256}", out, *ONE_JSONL).stderr
    assert status_of(out)["state"] == "done"
    assert server.requests == [("HEAD", 0), ("GET", 0)]


@pytest.mark.parametrize("changes", [False, True])
def test_a_broken_download_resumes_unless_the_file_has_changed(server, out, changes):
    server.breaks_at = 70_000
    assert "Run again" in run(server.url, out, *ONE_JSONL, status=1).stderr
    assert not list(out.rglob("a.jsonl"))
    server.breaks_at = None
    if changes:
        server.body, server.version = BODY.replace(b"0-", b"7-"), '"2"'
    run(server.url, out, *ONE_JSONL)
    assert server.requests[-1] == ("GET", 0 if changes else 70_000)
    assert next(out.rglob("a.jsonl")).read_bytes() == server.body


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "status 404"),
        ({"kind": "text/html"}, "a web page"),
        ({"body": BODY[1:]}, "has SHA-256"),
        ({"body": b""}, "is empty"),
        ({"body": b"\n<!DOCTYPE html>Sign in"}, "a web page"),
    ],
)
def test_a_wrong_answer_is_never_taken_for_the_corpus(server, out, fault, message):
    sound = {key: getattr(server, key) for key in fault}
    vars(server).update(fault)
    assert message in run(server.url, out, *ONE_JSONL, "--sha256", SHA256, status=1).stderr
    vars(server).update(sound)
    run(server.url, out, *ONE_JSONL)
    assert exported_texts(out) == TEXTS


def test_a_busy_server_is_asked_again(server, out):
    server.troubles = [429, 503]
    assert run(server.url, out, *ONE_JSONL).stderr.count("trying again in 0 s") == 2
    assert exported_texts(out) == TEXTS


@pytest.mark.parametrize("status", [405, 500, 501])
def test_a_dry_run_does_without_a_size_that_the_server_refuses(server, out, status):
    server.status = status
    run(server.url, out, *ONE_JSONL, "--dry-run")
    assert len(server.requests) == (6 if status == 500 else 1)


def test_a_mistake_is_found_before_the_download(server, out):
    assert "needs --tokenizer" in run(server.url, out, "--recipe", "megatron", status=2).stderr
    assert "64 hexadecimal" in run(server.url, out, *ONE_JSONL, "--sha256", "abc", status=2).stderr
    assert server.requests == []


def test_a_finished_run_does_not_miss_its_download(server, out):
    run(server.url, out, *ONE_JSONL)
    next(out.rglob("a.jsonl")).unlink()
    corpusmill("verify", out)
    assert "nothing to do" in corpusmill("resubmit", out).stderr
    assert len(server.requests) == 1

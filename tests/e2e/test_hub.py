"""Datasets on the Hugging Face hub, against a local one."""

# ruff: noqa: F811

import json
import re
import shutil
import threading

import pytest

from local_hub import DATASET, TOKEN, hub, in_python, lines, named_files  # noqa: F401
from support import ONE_JSONL, corpusmill, exported_texts, prose, run, stage_of, start, status_of, wait_until

LARGE = prose(40)
FILES = {"data/train-00000-of-00002.jsonl": lines(*LARGE), "data/train-00001-of-00002.jsonl": lines("small")}
FILES |= {"data/test-00000-of-00001.jsonl": lines("held out"), "README.md": b"# A corpus", ".gitattributes": b"*"}
TRAIN = sorted(FILES)[-2:]
TEXTS = [*LARGE, "small"]
DOWNLOAD = ["--until", "download"]
AT_ONCE = {"Retry-After": "0"}


def read(address, out, *flags):
    run(address, out, *ONE_JSONL, *flags)
    return exported_texts(out)


def refused(address, out, *flags, status=2):
    return run(address, out, *ONE_JSONL, *flags, status=status).stderr


def downloads(out):
    return sorted(path for path in (out / "downloads").rglob("*") if path.is_file())


def answer_first(hub, part, *answers):
    waiting = list(answers)
    hub.intercept = lambda request: waiting.pop(0) if part in request.path and waiting else None


def test_hugging_faces_own_client_takes_the_local_hub_for_real(hub):
    commit = hub.push(FILES)
    hub.page_size = 2
    script = """if True:
        import json, huggingface_hub as hf
        tree = hf.list_repo_tree("lab/corpus", recursive=True, repo_type="dataset")
        paths = [entry.path for entry in tree if isinstance(entry, hf.hf_api.RepoFile)]
        texts = {path: open(hf.hf_hub_download("lab/corpus", path, repo_type="dataset")).read() for path in paths}
        print(json.dumps([hf.dataset_info("lab/corpus", revision="main").sha, texts]))"""
    assert in_python(script) == [commit, {path: data.decode() for path, data in FILES.items()}]


def test_a_run_keeps_its_commit(hub, out, tmp_path):
    commit = hub.push(FILES)
    assert f"commit {commit}, config default, split train" in run(DATASET, out, *ONE_JSONL).stderr
    assert exported_texts(out) == TEXTS
    assert hub.fetched() == TRAIN
    assert all(commit in request.path for request in hub.requests[1:])

    hub.push(named_files("train.jsonl", "test.jsonl"))
    hub.requests.clear()
    shutil.rmtree(out / "downloads")
    assert status_of(out)["state"] == "done"
    corpusmill("verify", out)
    assert "nothing to do" in corpusmill("resubmit", out).stderr
    assert "nothing to do" in corpusmill("resubmit", out, "--threads", 1).stderr
    assert hub.requests == []
    corpusmill("resubmit", out, "--from", "shard")
    assert exported_texts(out) == TEXTS
    corpusmill("resubmit", out, "--hf-split", "test")
    assert exported_texts(out) == ["held out"]
    assert read(DATASET, tmp_path / "new") == ["train.jsonl"]


@pytest.mark.parametrize("revision", ["v1.0", "refs/pr/7", "refs/convert/parquet", "refs%2Fpr%2F7", "my%2Fbranch"])
def test_a_revision_ends_where_the_path_begins(hub, out, revision):
    hub.push(named_files("a/x.jsonl"))
    hub.push(named_files("a/y.jsonl", "b/z.jsonl"), revision.replace("%2F", "/"))
    assert read(f"{DATASET}@{revision}/a", out) == ["a/y.jsonl"]


NAMES = [
    "a/1.jsonl",
    "a/10.jsonl",
    "a/2.jsonl",
    "a/b/3.jsonl",
    "a/é #?%[1].jsonl",
    "ab/4.jsonl",
    "c/5.txt",
    "top.jsonl",
]


@pytest.mark.parametrize(
    ("path", "expected", "listed"),
    [
        ("a", NAMES[:5], "/a"),
        ("a/b/", NAMES[3:4], "/a/b"),
        ("top.jsonl", NAMES[7:], ""),
        ("a/é #?%[1].jsonl", NAMES[4:5], "/a"),
        ("a/1*.jsonl", NAMES[:2], "/a"),
        ("a/**/3.jsonl", NAMES[3:4], "/a"),
        ("a?", NAMES[5:6], ""),
        ("{c,ab}/*.{txt,jsonl}", NAMES[5:7], ""),
        ("a/.hidden.jsonl", ["a/.hidden.jsonl"], "/a"),
    ],
)
def test_a_path_is_a_file_a_folder_or_a_wildcard(hub, out, path, expected, listed):
    others = [
        "a/.hidden.jsonl",
        "a/__old/x.jsonl",
        "a/_temporary/x.jsonl",
        "a/README.md",
        "a/metadata.csv",
        "a/load.py",
    ]
    commit = hub.push(named_files(*NAMES, *others))
    hub.page_size = 3
    assert read(f"{DATASET}/{path}", out) == expected
    assert hub.fetched() == expected
    assert [request.path for request in hub.requests if "/tree/" in request.path][-1].startswith(
        f"/api/datasets/lab/corpus/tree/{commit}{listed}?"
    )


def test_only_the_files_that_are_read_are_fetched(hub, out, tmp_path):
    hub.push(named_files(*(f"{number}.jsonl" for number in range(8))))
    assert read(DATASET, out, "--percentage", 0.25) == hub.fetched() == ["0.jsonl", "1.jsonl"]
    assert status_of(out)["state"] == "done"
    hub.requests.clear()
    assert read(DATASET, tmp_path / "b", "--pattern", "[35].*") == hub.fetched() == ["3.jsonl", "5.jsonl"]


def test_a_dry_run_lists_but_fetches_and_writes_nothing(hub, out):
    hub.push(FILES)
    for flags in (ONE_JSONL, DOWNLOAD):
        plan = json.loads(run(DATASET, out, *flags, "--dry-run", "--format", "json").stdout)
        assert (plan["input_files"], plan["input_bytes"]) == (2, sum(len(FILES[path]) for path in TRAIN))
    assert hub.fetched() == []
    assert not out.exists()


def test_many_files_come_side_by_side_and_leave_nothing_else(hub, out):
    names = [f"{number:04}.jsonl" for number in range(1100)]
    hub.push(named_files(*names))
    together = threading.Barrier(4, timeout=60)

    def meet(request):
        if "/resolve/" in request.path and request.path[-10:] in names[:4]:
            together.wait()

    hub.intercept = meet
    assert read(DATASET, out) == hub.fetched() == names
    assert [path.name for path in downloads(out)] == names
    assert len(list(out.rglob("*"))) < len(names) + 50


def test_the_token_goes_only_to_the_hub(hub, out, tmp_path, monkeypatch):
    hub.push(FILES)
    hub.token, hub.page_size, hub.next_pages_at = TOKEN, 2, hub.storage_url
    assert "set HF_TOKEN" in refused(DATASET, out)
    assert not out.exists()
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    hub.requests.clear()
    urls = [f"{host}/datasets/lab/corpus/content/main/{TRAIN[1]}" for host in (hub.url, hub.storage_url)]
    results = [run(DATASET, out, *ONE_JSONL, "--input", *urls), corpusmill("report", out)]
    results.append(corpusmill("resubmit", out, "--from", "shard", "--dry-run", "--backend", "slurm"))
    assert exported_texts(out) == [*TEXTS, "small", "small"]
    assert {(request.host, request.token) for request in hub.requests} == {("hub", TOKEN), ("storage", None)}
    assert any(request.host == "storage" and "/tree/" in request.path for request in hub.requests)
    assert not any(TOKEN in result.stdout + result.stderr for result in results)
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())

    monkeypatch.delenv("HF_TOKEN")
    (tmp_path / "hf").mkdir(exist_ok=True)
    (tmp_path / "hf" / "token").write_text(f"{TOKEN}\n")
    assert read(DATASET, tmp_path / "again") == TEXTS


@pytest.mark.parametrize("part", ["/revision/", "/tree/", "README.md", "/resolve/", "/content/"])
def test_passing_trouble_is_waited_out(hub, out, part):
    hub.push(FILES)
    limit = {"RateLimit": '"api";r=0;t=0', "Retry-After": "5000"}
    past = {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}
    answer_first(hub, part, (408, AT_ONCE, b""), (429, limit, b"slow"), (500, past, b""), (503, AT_ONCE, b"<html>"))
    address = DATASET if part == "README.md" else f"{DATASET}/{TRAIN[0]}"
    assert re.findall(r"; trying again in (\d+) s", run(address, out, *ONE_JSONL).stderr) == ["0", "1", "0", "0"]
    assert exported_texts(out)[:40] == LARGE
    assert hub.fetched().count(TRAIN[0]) == (5 if part in ("/resolve/", "/content/") else 1)


def test_trouble_that_does_not_pass_ends_the_command(hub, out):
    hub.push(FILES)
    answer_first(hub, "/tree/", (502, {}, b""), *[(503, AT_ONCE, b"")] * 5)
    message = refused(DATASET, out, status=1)
    assert "status 502; trying again in 1 s" in message
    assert "status 503, also after 5 retries" in message
    answer_first(hub, "/tree/", (429, {"Retry-After": "86400"}, b""))
    assert "wait for 86400 s" in refused(DATASET, out, status=1)


def test_a_tokenizer_is_fetched_with_retries_and_by_a_download_only_run(hub, out, gpt, monkeypatch):
    hub.push(FILES)
    busy = [(429, AT_ONCE, b"")]

    def model(request):
        if request.path.startswith("/lab/model/") and request.path.endswith("/tokenizer.json"):
            return busy.pop() if busy else (200, {"X-Repo-Commit": "abc"}, gpt.path.read_bytes())
        return None

    hub.intercept = model
    assert "trying again" in run(DATASET, out, "--recipe", "megatron", "--tokenizer", "lab/model", *DOWNLOAD).stderr
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    corpusmill("resubmit", out, "--until", "")
    assert (out / "corpus_text_document.bin").exists()


@pytest.mark.parametrize(
    ("part", "status", "code", "message"),
    [
        ("/revision/", 404, "RepoNotFound", "lab/corpus was not found"),
        ("/revision/", 401, "", "if it is private, set HF_TOKEN"),
        ("/revision/", 404, "RevisionNotFound", "has no revision main"),
        ("/tree/", 403, "GatedRepo", "Accept its terms"),
        ("00002.jsonl", 401, "GatedRepo", "Accept its terms"),
    ],
)
def test_a_refusal_is_explained_and_not_retried(hub, out, part, status, code, message):
    hub.push(FILES)
    hub.intercept = lambda request: (status, {"X-Error-Code": code}, b"") if part in request.path else None
    assert message in refused(DATASET, out)
    assert len(hub.requests) == len(set(hub.requests))


def test_the_masked_checksums_of_a_gated_dataset_are_not_kept(hub, out):
    hub.push(FILES)
    hub.edit_entry = lambda entry: entry | {"lfs": entry["lfs"] | {"oid": "*" * 64}} if "lfs" in entry else entry
    assert "Accept its terms" in refused(DATASET, out)
    hub.edit_entry = lambda entry: entry
    assert read(DATASET, out) == TEXTS


@pytest.mark.parametrize(
    "address", ["hf://lab/corpus", "hf://datasets/corpus", f"{DATASET}@", f"{DATASET}/../x", "hf://datasets/../corpus"]
)
def test_a_wrong_address_is_refused_without_a_request(hub, out, address):
    assert "must have the form hf://datasets/OWNER/NAME" in refused(address, out)
    assert hub.requests == []


@pytest.mark.parametrize("path", ["../x.jsonl", "a/../../x.jsonl", "{folder}/x.jsonl", "a//x.jsonl", "a\0/x.jsonl"])
def test_a_path_that_leaves_the_download_folder_is_refused(hub, out, tmp_path, path):
    hub.push(named_files("a.jsonl", path.format(folder=tmp_path)))
    assert "would leave the download folder" in refused(DATASET, out, status=1)
    assert hub.fetched() == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("body", [b"<html>Sign in", b"{}", b"[7]", b'[{"type": "file", "size": -1}]', b"[" * 100_000])
@pytest.mark.parametrize("part", ["/revision/", "/tree/"])
def test_a_server_that_is_no_hub_is_named(hub, out, part, body):
    hub.push(FILES)
    answer_first(hub, part, (200, {}, body))
    assert "Check HF_ENDPOINT" in refused(DATASET, out, status=1)


def test_a_listing_is_never_taken_in_part_or_for_ever(hub, out):
    hub.push(FILES)
    hub.page_size = 2
    answer_first(hub, "cursor=4", (404, {}, b""))
    assert "page 3 of the list" in refused(DATASET, out, status=1)
    hub.intercept = lambda request: (200, {"Link": '<?again>; rel="next"'}, b"[]") if "/tree/" in request.path else None
    assert "Check HF_ENDPOINT" in refused(DATASET, out, status=1)


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [(TRAIN[0], bytes.upper, "SHA-256"), (TRAIN[1], bytes.upper, "Git SHA-1"), (TRAIN[1], bytes.hex, "is longer")],
)
def test_wrong_bytes_are_never_kept(hub, out, path, change, message):
    hub.push(FILES)
    wrong = change(FILES[path])
    answer_first(hub, path, (200, {}, wrong.encode() if isinstance(wrong, str) else wrong))
    assert message in refused(DATASET, out, status=1)
    assert not list(out.rglob(path.removeprefix("data/")))
    assert (stage_of(out, "download")["state"], status_of(out)["state"]) == ("incomplete", "incomplete")
    corpusmill("resubmit", out)
    assert exported_texts(out) == TEXTS


@pytest.mark.parametrize("held", ["right", "damaged"])
def test_a_download_goes_on_where_it_broke_off(hub, out, held):
    hub.push(FILES)
    data = FILES[TRAIN[0]]
    first = (200, {"Content-Length": len(data)}, data[:500] if held == "right" else bytes(500))
    answer_first(hub, "/content/", first, (403, {}, b"the signature has expired"))
    assert "status 403" in refused(f"{DATASET}/{TRAIN[0]}", out, status=1)
    hub.requests.clear()
    corpusmill("resubmit", out)
    assert exported_texts(out) == LARGE
    starts = [(request.host, request.start) for request in hub.requests]
    assert starts == [("hub", 500), ("storage", 500), *([("hub", 0), ("storage", 0)] if held == "damaged" else [])]
    assert len(downloads(out)) == 1


def test_an_edited_download_is_kept_aside_and_a_copied_one_is_not_fetched_again(hub, out, tmp_path):
    hub.push(FILES)
    run(DATASET, out, *ONE_JSONL)
    copy = shutil.copytree(out, tmp_path / "copy", copy_function=shutil.copyfile)
    downloads(copy)[1].write_bytes(lines("SMALL"))
    hub.requests.clear()
    assert "nothing to do" in corpusmill("resubmit", copy).stderr
    assert hub.fetched() == TRAIN[1:]
    assert [path.read_bytes() for path in downloads(copy)[1:]] == [lines("small"), lines("SMALL")]


@pytest.mark.parametrize("damage", ["{", '{"format": 1, "listings": [7]}'])
def test_a_damaged_listing_is_named_and_made_again(hub, out, damage):
    hub.push(FILES)
    run(DATASET, out, *ONE_JSONL)
    (out / ".corpusmill" / "hub.json").write_text(damage)
    hub.requests.clear()
    assert "hub.json is damaged" in corpusmill("status", out).stderr
    assert hub.requests == []
    corpusmill("resubmit", out, "--from", "shard")
    assert (exported_texts(out), hub.fetched()) == (TEXTS, [])


@pytest.mark.parametrize("verb", ["run", "resubmit"])
def test_a_download_only_run_is_continued_offline(hub, out, verb, monkeypatch):
    commit = hub.push(FILES)
    more = ["--input", f"{hub.storage_url}/datasets/lab/corpus/content/main/{TRAIN[1]}"]
    assert "in 3 files" in run(DATASET, out, *more, "--recipe", "megatron", *DOWNLOAD, backend="slurm").stdout
    assert sorted(path.name for path in out.iterdir()) == [".corpusmill", "downloads"]
    hub.requests.clear()
    monkeypatch.setenv("HF_HUB_OFFLINE", "yes")
    assert (status_of(out)["state"], stage_of(out, "download")["tasks"]["done"]) == ("done", 3)
    assert commit in corpusmill("status", out).stdout
    for other in ("verify", "report", "logs", "resubmit"):
        corpusmill(other, out)
    if verb == "run":
        run(DATASET, out, *more, *ONE_JSONL)
    else:
        corpusmill("resubmit", out, "--until", "", "--backend", "local", *ONE_JSONL)
    assert exported_texts(out) == [*TEXTS, "small"]
    assert hub.requests == []


def test_offline_what_is_missing_is_named(hub, out, tmp_path, monkeypatch):
    hub.push(FILES)
    run(DATASET, out, *DOWNLOAD)
    (lost := downloads(out)[1]).unlink()
    hub.requests.clear()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "1 file still to fetch" in corpusmill("status", out).stdout
    assert str(lost) in corpusmill("verify", out, status=1).stdout
    assert f"HF_HUB_OFFLINE is set, and {lost} is missing" in refused(DATASET, out)
    assert "HF_HUB_OFFLINE is set" in refused(DATASET, tmp_path / "new")
    assert hub.requests == []


def test_a_download_only_run_leaves_a_planned_run_as_it_is(hub, out, corpus, tmp_path):
    hub.push(FILES)
    run(DATASET, out, *ONE_JSONL)
    shutil.rmtree(out / "downloads")
    corpusmill("resubmit", out, *DOWNLOAD)
    status = status_of(out)
    assert (status["state"], status["stages"][0]["stage"], status["warnings"]) == ("done", "shard", [])
    assert "nothing to download" in refused(corpus, tmp_path / "local", *DOWNLOAD)
    assert not (tmp_path / "local").exists()


def test_a_running_download_is_seen_and_can_be_cancelled(hub, out):
    hub.push(FILES)
    hub.intercept = lambda request: (429, {"Retry-After": "600"}, b"") if TRAIN[0] in request.path else None
    with start("run", "--input", DATASET, "--output", out, *DOWNLOAD) as command:
        try:
            wait_until(lambda: TRAIN[0] in hub.fetched())
            status = status_of(out)
            assert (status["state"], status["active"]) == ("running", True)
            assert "another corpusmill is downloading" in refused(DATASET, out, *DOWNLOAD, status=1)
            corpusmill("cancel", out)
            command.wait(60)
        finally:
            command.kill()
    assert status_of(out)["state"] == "incomplete"
    hub.intercept = lambda request: None
    corpusmill("resubmit", out)
    assert status_of(out)["state"] == "done"


def test_a_choice_without_effect_is_warned_of(hub, out, corpus, tmp_path):
    hub.push(FILES)
    flags = [*ONE_JSONL, "--hf-config", "default", "--hf-split", "test", "--dry-run"]
    for more in ([], DOWNLOAD):
        assert "no effect" not in run(DATASET, out, *flags, *more).stderr
        assert run(f"{DATASET}/data", out, *flags, *more).stderr.count("has no effect") == 2
    assert run(corpus, out, *flags).stderr.count("has no effect") == 2

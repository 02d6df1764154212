"""make.py NAME [BIN]: has a build write small runs of every recipe, and keeps them as NAME.tar.xz, here and in
unfinished/. An archive that exists is left alone."""

import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "e2e")]

from support import BIN, QUICK_MODEL, corpusmill, output_digests, prose, run, write_records  # noqa: E402

# Runs store their paths, so these must say nothing of the machine.
FOLDER = Path("/tmp/corpusmill-compatibility")
TOKENIZER = FOLDER / "bert" / "tokenizer.json"
WITH_TOKENIZER = ["--tokenizer", TOKENIZER, "--set", "tokenizer.eos_token=[SEP]"]
RUNS = {
    "bert": [*QUICK_MODEL, "--vocab-size", "400", "--shard-size-mb", "0.004"],
    "jsonl": ["--recipe", "jsonl", "--dedup", "--shards", "2"],
    "packed": ["--recipe", "packed", *WITH_TOKENIZER, "--chunk-size", "4098"],
    "llama2c": ["--recipe", "llama2c", "--vocab-size", "320"],
    "retro": ["--recipe", "retro", *WITH_TOKENIZER, "--bert-tokenizer", TOKENIZER, "--sampled-chunks", "5"],
}
# The stage that each stops after, the one that it is to end with, and more flags.
UNFINISHED = {
    "bert": ("train-tokenizer", "tokenize", [*RUNS["bert"], "--lowercase", "--sample-power", "1"]),
    "jsonl": ("count", "merge", ["--recipe", "jsonl", "--subset", "60", "--min-tokens", "150", *WITH_TOKENIZER]),
    "megatron": ("shard", "merge", ["--recipe", "megatron", *WITH_TOKENIZER, "--append-eod", "--dedup"]),
    "packed": ("shuffle", "tokenize", [*RUNS["packed"], "--shuffle", "--max-documents", "40"]),
    "llama2c": ("train-tokenizer", "tokenize", RUNS["llama2c"]),
    "retro": ("merge", "retro-chunks", RUNS["retro"]),
}


def write_source(records):
    source = write_records(FOLDER / "in" / "text.jsonl.gz", records)
    os.utime(source, (1_700_000_000, 1_700_000_000))
    return source


def write_finished(programs):
    source = write_source(prose(60))
    for recipe, flags in RUNS.items():
        run(source, FOLDER / recipe, *flags, programs=programs)


def write_unfinished(programs):
    sets = [{"redpajama_set_name": name} for name in ("RedPajamaGithub", "RedPajamaC4", "RedPajamaC4")]
    source = write_source({"text": text, "scores": [0.6], "meta": sets[at % 3]} for at, text in enumerate(prose(90)))
    for recipe, (first, last, flags) in UNFINISHED.items():
        run(source, FOLDER / recipe, *flags, "--skip-redpajama-github", "--until", first, programs=programs)
        copy = shutil.copytree(FOLDER / recipe, FOLDER / "copy")
        corpusmill("resubmit", copy, "--until", last, programs=programs)
        (FOLDER / f"{recipe}.json").write_text(json.dumps({"until": last, "digests": output_digests(copy)}))
        shutil.rmtree(copy)


def without_owner(member):
    is_log = "logs" in Path(member.name).parts
    return None if is_log else member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main(name, programs=BIN):
    for folder, write in [(".", write_finished), ("unfinished", write_unfinished)]:
        if (path := Path(__file__).parent / folder / f"{name}.tar.xz").exists():
            continue
        FOLDER.mkdir()
        write(Path(programs))
        path.parent.mkdir(exist_ok=True)
        with tarfile.open(path, "x:xz") as archive:
            archive.add(FOLDER, ".", filter=without_owner)
        shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main(*sys.argv[1:])

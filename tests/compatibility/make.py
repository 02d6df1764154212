"""make.py NAME: has the current build write small runs of every recipe, and keeps them as NAME.tar.xz."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "e2e")]

from support import QUICK_MODEL, prose, run, write_records  # noqa: E402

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


def without_owner(member):
    is_log = "logs" in Path(member.name).parts
    return None if is_log else member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main(name):
    FOLDER.mkdir()
    source = write_records(FOLDER / "in" / "text.jsonl.gz", prose(60))
    os.utime(source, (1_700_000_000, 1_700_000_000))
    for recipe, flags in RUNS.items():
        run(source, FOLDER / recipe, *flags)
    with tarfile.open(Path(__file__).with_name(f"{name}.tar.xz"), "x:xz") as archive:
        archive.add(FOLDER, ".", filter=without_owner)
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main(sys.argv[1])

"""MinHash and decontamination on one core, in MB of text for each second of CPU time."""

import json
import random
import string
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from harness import CORPUS, ENGLISH, ROOT, measure, print_table

PROBE = ROOT / "build" / "tests" / "shingles-probe"
WEB = CORPUS.parent / "web"
# The peers get a part of each text, as they are too slow for all of it.
PEER_BYTES = 600_000


def texts_of(paths: Iterable[Path]) -> list[str]:
    # Imported late, since a child's peak memory starts at its parent's.
    from reference import hplt

    return [record["text"] for path in sorted(paths) for record in hplt.read_records(path)]


def samples() -> Iterator[tuple[str, list[str]]]:
    pages = texts_of([*WEB.glob("*_en.jsonl.zst"), WEB / "hplt2" / "eng_Latn.jsonl.zst"])
    yield "English web pages", pages
    yield (
        "The same, in texts of 100 characters",
        [page[at : at + 100] for page in pages for at in range(0, len(page), 100)],
    )
    for path in sorted((WEB / "hplt2").iterdir()):
        if not path.name.startswith("eng"):
            yield path.name.removesuffix(".jsonl.zst"), texts_of([path])


def write_texts(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(text) + "\n" for text in texts)
    return path


def megabytes(texts: Iterable[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def probed(*arguments: str | Path) -> dict[str, float]:
    """The median of three fresh processes."""
    runs: list[dict[str, float]] = [json.loads(measure([PROBE, *arguments]).output) for _ in range(3)]
    return sorted(runs, key=lambda run: run["seconds"])[1]


def peer_speed(work: Callable[[str], object], texts: list[str]) -> float:
    part = texts[:: max(1, round(megabytes(texts) * 1e6 / PEER_BYTES))]
    work(part[0])
    started = time.process_time()
    for text in part:
        work(text)
    return megabytes(part) / (time.process_time() - started)


def min_hash(scratch: Path) -> None:
    from datatrove.pipeline.dedup import MinhashDedupSignature
    from rensa import RMinHash

    from reference.shingles import WORDS, shingles

    def with_rensa(runs: list[str]) -> object:
        signature = RMinHash(112, 1)
        signature.update(runs)
        return signature.digest()

    def rensa_from_text(text: str) -> object:
        words = text.lower().split()
        return with_rensa(list(map(" ".join, zip(*(words[start:] for start in range(5)), strict=False))))

    def rensa_alone(texts: list[str]) -> float:
        part = texts[:: max(1, round(megabytes(texts) * 1e6 / PEER_BYTES))]
        ready = {text: list(shingles(text)) for text in part}
        return peer_speed(lambda text: with_rensa(ready[text]), part)

    def datatrove(language: Any) -> Callable[[str], object]:
        step = MinhashDedupSignature(str(scratch), language=language)
        return lambda text: step.get_signature(runs) if (runs := step.get_shingles(text)).size else None

    rows = [["Text", "Ours", "rensa on `split()`", "rensa, given the shingles", "datatrove on ICU", "datatrove"]]
    for name, texts in samples():
        ours = megabytes(texts) / probed("time-keys", write_texts(scratch / "texts.jsonl", texts))["seconds"]
        peers = [peer_speed(rensa_from_text, texts), rensa_alone(texts), peer_speed(datatrove(WORDS), texts)]
        stock = f"{peer_speed(datatrove('en'), texts):.2f}" if name == "English web pages" else ""
        rows.append([name, f"{ours:.0f}", *(f"{speed:.1f}" for speed in peers), stock])
    print_table("MinHash signatures, in MB/s on one core", rows)


def decontamination(scratch: Path) -> None:
    from datatrove.data import Document

    from reference.shingles import contamination_filter

    # Enciphered, so that it is as large and varied as a suite of benchmarks, but as rarely met.
    letters = "".join(random.Random(0).sample(string.ascii_lowercase, 26))
    cipher = str.maketrans(string.ascii_letters, letters + letters.upper())
    evaluation, words = [], 0
    for text in texts_of(ENGLISH.iterdir()):
        if words < 5_000_000:
            evaluation.append(text.translate(cipher))
            words += len(text.split())
    evaluation_set = write_texts(scratch / "set.jsonl", evaluation)
    step = contamination_filter(evaluation, scratch / "index")

    rows = [["Text", "Ours", "datatrove on ICU"]]
    for name, texts in samples():
        ours = probed("time-sets", write_texts(scratch / "texts.jsonl", texts), evaluation_set)
        peer = peer_speed(lambda text: step.filter(Document(text, "id")), texts)
        rows.append([name, f"{megabytes(texts) / ours['seconds']:.0f}", f"{peer:.1f}"])
    loading = f"{words / 1e6:.1f} million words, which load in {ours['load_seconds']:.2f} s"
    print_table(f"Decontamination against {loading}, in MB/s on one core", rows)


def hard_cases(scratch: Path) -> None:
    evaluation_set = write_texts(scratch / "set.jsonl", ["word " * 12])
    units = {
        "A sentence, repeated": "The quick brown fox jumps over 13 lazy dogs, naïvely. ",
        "One word, repeated": "word ",
        "One letter, without spaces": "a",
        "One number": "1",
        "Combining marks": "\u0301\u1b44\u302e",
        "Capital sigmas and accents": "Σ\u0301",
        "Chinese, without punctuation": "这是没有标点的句子",
    }
    rows = [["One document", "MB", "MinHash, s", "Decontamination, s", "Peak MB, with reading"]]
    for name, unit in units.items():
        for size in (10, 100):
            with (path := scratch / "text.jsonl").open("w") as file:
                file.write('"')
                file.writelines(unit * (1_000_000 // len(unit.encode())) for _ in range(size))
                file.write('"\n')
            runs = [measure([PROBE, "time-keys", path]), measure([PROBE, "time-sets", path, evaluation_set])]
            seconds = [f"{json.loads(run.output)['seconds']:.2f}" for run in runs]
            rows.append([name, str(size), *seconds, f"{max(run.peak_mb for run in runs):.0f}"])
    print_table("MinHash and decontamination of one long document", rows)

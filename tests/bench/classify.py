"""Language identification and masking, on one core. Each of our passes is a new process, with a cold cache."""

import json
import random
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from datatrove.pipeline.formatters import PIIFormatter

from harness import CORPUS, ROOT, print_table
from reference import classifiers, hplt

PROBE = ROOT / "build" / "tests" / "classify-probe"
WEB = CORPUS.parent / "web"
LONG = 100_000_000


def texts_of(*paths: Path) -> list[str]:
    return [record["text"] for path in paths for record in hplt.read_records(path)]


def english_pages() -> list[str]:
    return texts_of(*sorted(WEB.glob("*_en.jsonl.zst")), WEB / "hplt2" / "eng_Latn.jsonl.zst")


def megabytes(texts: Sequence[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def our_speed(scratch: Path, texts: Sequence[str], mode: str, *model: Path, times: int = 3) -> float:
    (path := scratch / "texts.jsonl").write_text("".join(json.dumps(text, ensure_ascii=False) + "\n" for text in texts))
    runs = [json.loads(subprocess.check_output([PROBE, mode, path, *model]))["seconds"] for _ in range(times)]
    return megabytes(texts) / float(sorted(runs)[times // 2])


def peer_speed(texts: Sequence[str], work: Callable[[str], object], seconds: float = 1) -> float:
    """The peers keep no cache, so some of the texts are enough."""
    started, done = time.process_time(), []
    for text in random.Random(0).sample(texts, len(texts)):
        work(text)
        done.append(text)
        if (taken := time.process_time() - started) > seconds:
            break
    return megabytes(done) / taken


def compared(name: str, texts: Sequence[str], ours: float, theirs: float) -> list[str]:
    return [name, f"{megabytes(texts):.1f}", f"{ours:.0f}", f"{theirs:.2f}", f"{ours / theirs:.0f}"]


def scoring_table(title: str, model: Path, inputs: dict[str, list[str]], scratch: Path) -> None:
    peer = classifiers.FastText(model)
    rows = [["Text", "MB", "Ours, MB/s", "fastText, MB/s", "Times"]]
    for name, texts in inputs.items():
        theirs = peer_speed(texts, lambda text: peer.predict(text.replace("\n", " "), k=1))
        rows.append(compared(name, texts, our_speed(scratch, texts, "time-scores", model), theirs))
    print_table(title, rows)


def language(scratch: Path) -> None:
    inputs = {"English web pages": english_pages()}
    inputs |= {f"web, {path.name.split('.')[0]}": texts_of(path) for path in sorted(WEB.glob("hplt2/*.zst"))}
    inputs["corpus, eng_Latn"] = texts_of(*sorted(CORPUS.glob("eng_Latn/*.zst")))
    scoring_table("Language identification with lid.176.ftz", lid := classifiers.lid_176(), inputs, scratch)

    long_texts: dict[str, Callable[[int], str]] = {
        "One word, repeated": lambda size: "word " * (size // 5),
        "One word": lambda size: "a" * size,
        "Words that never repeat": lambda size: random.Random(0).randbytes(size // 9 * 4).hex(" ", 4),
    }
    rows = [["One document", "10 MB, MB/s", "100 MB, MB/s"]]
    for name, make in long_texts.items():
        speeds = (our_speed(scratch, [make(size)], "time-scores", lid, times=1) for size in (LONG // 10, LONG))
        rows.append([name, *(f"{speed:.0f}" for speed in speeds)])
    print_table("Language identification of long documents", rows)


def glotlid_shape(scratch: Path) -> None:
    """The time depends on a model's shape and not on its weights, so labels at random will do."""
    inputs = {
        "English web pages": english_pages(),
        "corpus, eng_Latn": texts_of(*sorted(CORPUS.glob("eng_Latn/*.zst"))),
    }
    inputs |= {f"web, {code}": texts_of(WEB / "hplt2" / f"{code}.jsonl.zst") for code in ("rus_Cyrl", "zho_Hans")}
    examples = [(str(number % 2000), text[:200]) for number, text in enumerate(inputs["corpus, eng_Latn"][:4000])]
    model = classifiers.train(scratch / "large", examples, "-dim 256 -minn 2 -maxn 5 -bucket 1000000 -epoch 1")
    title = f"A model of GlotLID's shape: 2,000 labels, dimension 256, {model.stat().st_size / 1e9:.1f} GB"
    scoring_table(title, model, inputs, scratch)


def masking(scratch: Path) -> None:
    inputs = {"English web pages": english_pages(), "Ten languages": texts_of(*sorted(WEB.glob("hplt2/*.zst")))}
    rows = [["Text", "MB", "Ours, MB/s", "datatrove, MB/s", "Times"]]
    for name, texts in inputs.items():
        rows.append(
            compared(name, texts, our_speed(scratch, texts, "time-masking"), peer_speed(texts, PIIFormatter().format))
        )
    print_table("Masking personal data", rows)

    rows = [["One document that repeats", "10 MB, MB/s", "100 MB, MB/s"]]
    for unit, end in [("a.", "a@b.c"), ("@a", ""), ("a@b.c ", ""), ("1.", ""), ("1.1 ", "")]:
        documents = ([unit * (size // len(unit)) + end] for size in (LONG // 10, LONG))
        speeds = (our_speed(scratch, texts, "time-masking", times=1) for texts in documents)
        rows.append([f"`{unit}`" + (f" and then `{end}`" if end else ""), *(f"{speed:.0f}" for speed in speeds)])
    print_table("Masking long documents", rows)

"""The whole job, from compressed files to ids on disk, for each family of tokenizers and against gigatoken."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import numpy as np
import zstandard

from harness import CORPUS, CORPUSMILL, PEER_ENVIRONMENT, ROOT, THREADS, measure, print_table
from reference import hub
from reference.formats import IndexedDataset

ROUNDS = 5
CORPORA = {"English": "eng_*", "All languages": "*"}
# gigatoken has no WordPiece and no Unigram, and refuses a vocabulary that lacks a byte of valid text.
NEAREST = {"SmolLM2": "GPT-2", "XLM-R": "Llama 2", "BERT": "GPT-2"}


@dataclass
class Times:
    ours: list[float] = field(default_factory=list)
    peer: list[float] = field(default_factory=list)
    peer_after_imports: list[float] = field(default_factory=list)
    agreement: str = ""


def unpack(name: str, scratch: Path) -> Path:
    (path := scratch / name).parent.mkdir(exist_ok=True)
    with zstandard.open(CORPUS.parent / "tokenizers" / f"{name}.zst") as packed:
        path.write_bytes(packed.read())
    return path


def converted(script: str, source: Path, output: Path) -> Path:
    """The one file that the hub has too. gigatoken cannot load these two families from their own files."""
    measure([sys.executable, "-c", f"import sys; {script}.save(sys.argv[2])", source, output])
    return output


def llama3(scratch: Path) -> Path:
    script = "from transformers.convert_slow_tokenizer import TikTokenConverter as C; C(sys.argv[1]).converted()"
    return converted(script, unpack("llama3.tiktoken", scratch), scratch / "llama3.json")


def qwen(scratch: Path) -> Path:
    files = [unpack(f"qwen2.5/{name}", scratch) for name in ("vocab.json", "merges.txt", "tokenizer_config.json")]
    script = "from transformers import AutoTokenizer as A; A.from_pretrained(sys.argv[1]).backend_tokenizer"
    return converted(script, files[0].parent, scratch / "qwen.json")


def tokenizers(scratch: Path) -> dict[str, Path]:
    return {
        "GPT-2": hub.download("gpt2"),
        "ModernBERT": hub.download("modernbert"),
        "Pythia": hub.download("pythia"),
        "SmolLM2": hub.download("smollm2"),
        "OLMo 2": unpack("olmo2.json", scratch),
        "Llama 3": llama3(scratch),
        "Llama 4": unpack("llama4.tiktoken", scratch),
        "Qwen 2.5": qwen(scratch),
        "Mistral v3": unpack("mistral.model.v3", scratch),
        "Llama 2": CORPUS.parent / "llama2-tokenizer.model",
        "XLM-R": hub.download("xlm-roberta-base"),
        "BERT": hub.download("bert-base-uncased"),
    }


def compare(ours: Path, theirs: Path) -> str:
    dataset = IndexedDataset(ours / "corpus_text_document")
    ids = np.memmap(theirs / "ids.bin", dataset.ids.dtype, "r")
    return "same" if np.array_equal(ids, dataset.ids) else f"DIFFERENT ({len(ids) - len(dataset.ids):+,})"


def run_both(tokenizer: Path, source: Path, scratch: Path, times: Times, has_peer: bool) -> None:
    # gigatoken always finds special tokens in text.
    flags = ["--recipe", "megatron", "--set", "tokenizer.special_tokens_as_text=false", "--threads", str(THREADS)]
    (work := scratch / "work").mkdir()
    paths: list[str | Path] = ["--tokenizer", tokenizer, "--input", source, "--output", work / "ours"]
    times.ours.append(measure([CORPUSMILL, "run", "--backend", "local", *flags, *paths]).seconds)
    if has_peer:
        script = Path(__file__).with_name("peer_job.py")
        peer = measure([sys.executable, script, tokenizer, source, work / "theirs"], PEER_ENVIRONMENT)
        times.peer.append(peer.seconds)
        times.peer_after_imports.append(json.loads(peer.output.splitlines()[-1])["seconds"])
        times.agreement = times.agreement or compare(work / "ours", work / "theirs")
    shutil.rmtree(work)


def row(name: str, all_times: dict[str, Times]) -> list[str]:
    times = all_times[name]
    ours = median(times.ours)
    if name in NEAREST:
        share = ours / median(all_times[NEAREST[name]].ours)
        return [name, f"{ours:.2f} s", "cannot run it", f"({share:.2f} times our time for {NEAREST[name]})", "", ""]
    ratios = [f"{median(seconds) / ours:.2f}" for seconds in (times.peer, times.peer_after_imports)]
    return [name, f"{ours:.2f} s", f"{median(times.peer):.2f} s", *ratios, times.agreement]


def loading(tokenizer: Path) -> list[str]:
    command: list[str | Path] = [ROOT / "build" / "tests" / "tokenizer-probe", "load", tokenizer]
    results = [json.loads(subprocess.check_output(command)) for _ in range(ROUNDS)]
    return [f"{results[0]['tokens']:,}", f"{median(result['seconds'] for result in results):.2f} s"]


def families(scratch: Path) -> None:
    files = tokenizers(scratch)
    for title, pattern in CORPORA.items():
        (source := scratch / title).mkdir()
        for number, path in enumerate(sorted(CORPUS.glob(f"{pattern}/*.jsonl.zst"))):
            (source / f"{number:03}.jsonl.zst").symlink_to(path)
        times = {name: Times() for name in files}
        for _ in range(ROUNDS):
            for name, tokenizer in files.items():
                run_both(tokenizer, source, scratch, times[name], has_peer=name not in NEAREST)
        header = ["Tokenizer", "corpusmill", "gigatoken", "Ratio", "Ratio without Python's start", "Ids"]
        print_table(f"The whole job: {title}", [header, *(row(name, times) for name in files)])
    rows = [[name, *loading(tokenizer)] for name, tokenizer in files.items()]
    print_table("Loading a tokenizer in a task", [["Tokenizer", "Tokens", "Time"], *rows])

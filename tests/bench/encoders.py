"""The encoder against its peers: the same text in memory, the same threads, and a new process for cold caches."""

import json
import random
import sys
from pathlib import Path

from harness import CORPUS, CORPUSMILL, PEER_ENVIRONMENT, ROOT, THREADS, measure, print_table
from reference import hplt, hub

PROBE = ROOT / "build" / "tests" / "tokenizer-probe"
LLAMA2 = CORPUS.parent / "llama2-tokenizer.model"
CORPORA = {"English": "eng_*", "All languages": "*", "CJK": "[cjk][mpo][nr]_*"}
PEERS = {
    "HPLT WordPiece": ["Hugging Face"],
    "bert-base-uncased": ["tokie"],
    "gpt2": ["gigatoken", "tokie"],
    "Llama 2": ["SentencePiece", "gigatoken"],
    "xlm-roberta-base": ["tokie"],
}
SLOW_PEERS = ["Hugging Face", "SentencePiece"]


def write_texts(path: Path, texts: list[str]) -> Path:
    path.write_text("".join(json.dumps(text, ensure_ascii=False) + "\n" for text in texts))
    return path


def train(source: Path, output: Path, *flags: str) -> Path:
    arguments = ["--backend", "local", "--until", "train-tokenizer", *flags]
    measure([CORPUSMILL, "run", "--input", source, "--output", output, *arguments])
    return output


def time_once(peer: str, tokenizer: Path, texts: Path) -> tuple[float, int]:
    ours: list[str | Path] = [PROBE, "time", tokenizer, texts, str(THREADS)]
    theirs: list[str | Path] = [sys.executable, Path(__file__).with_name("peer_encoder.py"), peer, tokenizer, texts]
    output = measure(ours if peer == "corpusmill" else theirs, PEER_ENVIRONMENT).output
    result = json.loads(output.splitlines()[-1])
    return result["seconds"], result["tokens"]


def encoders(scratch: Path) -> None:
    tokenizers = {name: hub.download(name) for name in PEERS if name in hub.NAMES} | {"Llama 2": LLAMA2}
    tokenizers["HPLT WordPiece"] = train(CORPUS / "eng_Latn", scratch / "hplt", "--shard-size-mb=16") / "tokenizer.json"
    for title, pattern in CORPORA.items():
        texts = [record["text"] for path in sorted(CORPUS.glob(f"{pattern}/*")) for record in hplt.read_records(path)]
        lines = write_texts(scratch / "texts.jsonl", texts)
        megabytes = sum(len(text.encode()) for text in texts) / 1e6
        rows = [["Tokenizer", "corpusmill", "Peer", "Peer's speed", "Ratio", "Peer's token count"]]
        for name, peers in PEERS.items():
            runs: dict[str, list[tuple[float, int]]] = {who: [] for who in ["corpusmill", *peers]}
            for turn in range(3):
                for who, results in runs.items():
                    if turn == 0 or who not in SLOW_PEERS:
                        results.append(time_once(who, tokenizers[name], lines))
            ours, tokens = min(runs["corpusmill"])
            for peer in peers:
                theirs, their_tokens = min(runs[peer])
                speeds = [
                    f"{megabytes / seconds:.{0 if megabytes / seconds > 20 else 1}f} MB/s" for seconds in (ours, theirs)
                ]
                agreement = "same" if tokens == their_tokens else f"{their_tokens - tokens:+,}"
                rows.append([name, speeds[0], peer, speeds[1], f"{theirs / ours:.2f}", agreement])
        print_table(f"Encoding: {title}, {megabytes:.0f} MB", rows)


def long_document(scratch: Path) -> None:
    letters = bytes(b"etaoinshrdlucmfwypvbgk"[byte % 22] for byte in range(256))
    text = random.Random(0).randbytes(100_000_000).translate(letters).decode()
    sizes = [write_texts(scratch / f"{size}.jsonl", [text[: size * 1_000_000]]) for size in (10, 100)]
    tokenizers = {name: hub.download(name) for name in ("gpt2", "bert-base-uncased", "xlm-roberta-base")}
    tokenizers |= {"Llama 2": LLAMA2, "HPLT WordPiece": train(CORPUS / "nno_Latn", scratch / "hplt") / "tokenizer.json"}
    rows = [["Tokenizer", "10 MB", "100 MB", "Ratio"]]
    for name, tokenizer in tokenizers.items():
        short, long = (time_once("corpusmill", tokenizer, path)[0] for path in sizes)
        rows.append([name, f"{short:.2f} s", f"{long:.2f} s", f"{long / short:.1f}"])
    print_table("One document of random letters without a space", rows)

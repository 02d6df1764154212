"""What a GPU reads, writes and launches for one micro-batch. It needs no GPU, since its tensors hold no data."""

import json
from collections import Counter
from pathlib import Path

from harness import ROOT, measure, print_table
from machine import model_config

TOKENS = 32768


def bytes_of_a_pass(_scratch: Path) -> None:
    counts: dict[int, tuple[Counter[str], Counter[str]]] = {}
    for length in (128, 512):
        question: dict[str, object] = {"do": "count", "kernels": "fused", "config": model_config("base")}
        question |= {"sequences": TOKENS // length, "length": length}
        operators = json.loads(measure([ROOT / "build" / "tests" / "gpu-probe", json.dumps(question)]).output)
        calls, moved = counts[length] = Counter(), Counter()
        for name, each in operators.items():
            kind = name.partition(" [")[0].removesuffix(" backward")
            if kind.startswith("aten::"):
                kind = "matrix products" if kind.rstrip("_").endswith("mm") else "PyTorch's other operators"
            calls[kind] += each["calls"]
            moved[kind] += each["bytes"]
    rows: list[list[object]] = [["Kernels, forward and backward", "Launches", "GB at length 128", "GB at length 512"]]
    calls, moved = counts[128]
    for kind, size in moved.most_common():
        rows.append([kind, calls[kind], f"{size / 1e9:.1f}", f"{counts[512][1][kind] / 1e9:.1f}"])
    rows.append(["all", calls.total(), *(f"{moved.total() / 1e9:.1f}" for _, moved in counts.values())])
    print_table(f"Bytes read and written by the fused path for {TOKENS:,} tokens of base", rows)

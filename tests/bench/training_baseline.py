"""Trains an exported model with PyTorch, on examples built here from the same token shards.

training_baseline.py RUN START THREADS [STEP...] follows RUN's settings from the weights in START, prints a JSON line
for each step, and validates after each STEP.
"""

import gzip
import json
import math
import random
import sys
import time
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional
from transformers import AutoModelForMaskedLM

PAD, CLS, SEP, MASK, FIRST_ORDINARY = 0, 2, 3, 4, 105
Batch = tuple[Any, Any]


def documents(paths: list[Path]) -> list[Any]:
    found = []
    for path in paths:
        with gzip.open(path) as file:
            found += torch.load(file, weights_only=True)
    return found


def segments(paths: list[Path], length: int) -> list[Any]:
    room = length - 2
    return [ids[start : start + room] for ids in documents(paths) for start in range(0, len(ids), room // 2)]


def masked(texts: list[list[int]], length: int, rate: float, vocabulary: int, draw: random.Random) -> Batch:
    rows, labels = [], []
    for text in texts:
        row, label, start = [CLS, *text, SEP], [-100] * length, 0
        while start < len(row):
            trials = 1 + int(math.log(1 - draw.random()) / math.log(0.8))
            span = range(start, min(start + max(trials % 11, 1), len(row)))
            chosen, treatment, start = draw.random() < rate, draw.random(), span.stop
            for at in (at for at in span if chosen and row[at] >= FIRST_ORDINARY):
                label[at] = row[at]
                if treatment < 0.1:
                    row[at] = draw.randrange(FIRST_ORDINARY, vocabulary)
                elif treatment > 0.2:
                    row[at] = MASK
        rows.append(row + [PAD] * (length - len(row)))
        labels.append(label)
    return torch.tensor(rows), torch.tensor(labels)


def packed(pool: list[Any], first: Any, length: int, draw: random.Random) -> list[int]:
    target = draw.randint(1, length - 3) if draw.random() < 0.1 else length - 2
    text: list[int] = first.tolist()
    while len(text) + 1 < target:
        text += [SEP, *draw.choice(pool).tolist()]
    return text[:target]


def summed_loss(model: Any, batch: Batch) -> Any:
    """As the original trainer does, it runs the head on labelled positions only."""
    ids, labels = batch
    hidden, _ = model.encode(ids, ids != PAD)
    return functional.cross_entropy(model.classifier(hidden[labels >= 0]), labels[labels >= 0], reduction="sum")


def validation_loss(model: Any, shards: Path) -> float:
    pool = segments([shards / "validation.pt.gz"], 128)
    texts = [text.tolist() for text in pool[:: max(len(pool) // 512, 1)]]
    ids, labels = masked(texts, 128, 0.15, model.config.vocab_size, random.Random(0))
    with torch.no_grad():
        total = sum(summed_loss(model.eval(), batch) for batch in zip(ids.split(32), labels.split(32), strict=True))
    return float(total / (labels >= 0).sum())


def load(folder: Path) -> Any:
    return AutoModelForMaskedLM.from_pretrained(folder, trust_remote_code=True)


class Lamb:
    def __init__(self, model: Any) -> None:
        self.weights = dict(model.named_parameters())
        self.moments = {name: torch.zeros(2, *weight.shape) for name, weight in self.weights.items()}

    def update(self, number: int, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 2.0, foreach=True)
        for name, parameter in self.weights.items():
            weight, gradient, (mean, variance) = parameter.detach(), parameter.grad, self.moments[name]
            mean.lerp_(gradient, 0.1)
            variance.mul_(0.98).addcmul_(gradient, gradient, value=0.02)
            root = torch.div(variance, 1 - 0.98**number, out=gradient).sqrt_().add_(1e-6).mul_(1 - 0.9**number)
            change, trust = torch.div(mean, root, out=gradient), 1.0
            if weight.dim() == 2 and not name.startswith("embedding."):
                trust = float(weight.norm() / change.add_(weight, alpha=0.1).norm())
            weight.sub_(change, alpha=rate * trust)
            parameter.grad = None


def rate_factor(step: int, steps: int, ramp: int) -> float:
    if step < ramp:
        return step / ramp
    if step >= steps - ramp:
        return 0.1 * (steps - step) / ramp
    return 0.1 + 0.45 * (1 + math.cos(math.pi * (step - ramp) / (steps - ramp)))


def train(run: Path, start: Path, validate_after: list[int]) -> None:
    task = json.loads((run / ".corpusmill/tasks/train-bert/00000.json").read_text())
    settings, shards = task["settings"], Path(task["sources"][0]["path"]).parent
    steps, size, length = (settings[f"train.{key}"] for key in ("max_steps", "global_batch", "sequence_length"))
    model, draw = load(start), random.Random(1)
    optimizer, pool = Lamb(model), segments(sorted(shards.glob("train_*")), length)
    draw.shuffle(pool)
    for step in range(steps):
        texts = [packed(pool, pool[(step * size + row) % len(pool)], length, draw) for row in range(size)]
        ids, labels = masked(texts, length, 0.30 - 0.15 * step / steps, model.config.vocab_size, draw)
        started = time.perf_counter()
        (summed_loss(model.train(), (ids, labels)) / (labels >= 0).sum()).backward()
        factor = rate_factor(step, steps, int(settings["train.warmup_fraction"] * steps))
        optimizer.update(step + 1, settings["train.learning_rate"] * factor)
        line = {
            "step": step + 1,
            "tokens_per_second": ids.numel() / (time.perf_counter() - started),
            "lengths": (ids != PAD).sum(1).tolist(),
            "labels": int((labels >= 0).sum()),
        }
        if step + 1 in validate_after:
            line["validation_loss"] = validation_loss(model, shards)
        print(json.dumps(line), flush=True)


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_num_threads(int(sys.argv[3]))
    train(Path(sys.argv[1]), Path(sys.argv[2]), [int(word) for word in sys.argv[4:]])

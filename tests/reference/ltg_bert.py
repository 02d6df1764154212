"""LTG-BERT and LAMB as plain formulas, in PyTorch."""

import math
from typing import Any

import torch
from torch.nn import functional

Tensors = dict[str, Any]


def position_row(offset: int) -> int:
    distance = min(abs(offset), 511)
    bucket = distance if distance <= 16 else 16 + math.ceil(math.log(distance / 16) / math.log(511 / 16) * 15)
    return 31 + (bucket if offset >= 0 else -bucket)


def logits(weights: Tensors, config: dict[str, Any], ids: Any, attention_mask: Any) -> Any:
    heads = config["num_attention_heads"]

    def norm(x: Any, name: str = "") -> Any:
        gain, bias = weights.get(f"{name}.weight"), weights.get(f"{name}.bias")
        return functional.layer_norm(x, x.shape[-1:], gain, bias, config["layer_norm_eps"])

    def linear(x: Any, name: str) -> Any:
        return functional.linear(x, weights[f"{name}.weight"], weights.get(f"{name}.bias"))

    def by_head(x: Any) -> Any:
        return x.unflatten(-1, (heads, -1))

    positions = range(ids.shape[1])
    rows = torch.tensor([[position_row(i - j) for j in positions] for i in positions])
    embedding = weights["embedding.word_embedding.weight"]
    relative = norm(weights["embedding.relative_embedding"], "embedding.relative_layer_norm")
    x = norm(embedding[ids])
    for index in range(config["num_hidden_layers"]):
        attention, mlp = f"transformer.layers.{index}.attention", f"transformer.layers.{index}.mlp.mlp"
        query, key = map(by_head, linear(norm(x), f"{attention}.in_proj_qk").chunk(2, -1))
        query_rows, key_rows = map(by_head, linear(relative, f"{attention}.in_proj_qk")[rows].chunk(2, -1))
        scores = (
            torch.einsum("bihd,bjhd->bhij", query, key)
            + torch.einsum("bihd,ijhd->bhij", query, key_rows)
            + torch.einsum("bjhd,ijhd->bhij", key, query_rows)
        ) / math.sqrt(3 * query.shape[-1])
        shares = scores.masked_fill(attention_mask[:, None, None, :] == 0, -math.inf).softmax(-1)
        context = torch.einsum("bhij,bjhd->bihd", shares, by_head(linear(norm(x), f"{attention}.in_proj_v")))
        x = x + norm(linear(context.flatten(2), f"{attention}.out_proj"), f"{attention}.post_layer_norm")
        value, gate = linear(norm(x), f"{mlp}.1").chunk(2, -1)
        x = x + linear(norm(value * functional.gelu(gate, approximate="tanh")), f"{mlp}.4")
    features = norm(functional.gelu(linear(norm(x), "classifier.nonlinearity.1")))
    return functional.linear(features, embedding, weights["classifier.nonlinearity.5.bias"])


class Lamb:
    def __init__(self, weights: Tensors) -> None:
        self.weights = weights
        self.means = {name: torch.zeros_like(weight) for name, weight in weights.items()}
        self.variances = {name: torch.zeros_like(weight) for name, weight in weights.items()}
        self.updates = 0

    def update(self, rate: float) -> None:
        self.updates += 1
        for name, parameter in self.weights.items():
            weight, gradient = parameter.detach(), parameter.grad
            mean = self.means[name].mul_(0.9).add_(gradient, alpha=0.1)
            variance = self.variances[name].mul_(0.98).addcmul_(gradient, gradient, value=0.02)
            change = mean / (1 - 0.9**self.updates) / ((variance / (1 - 0.98**self.updates)).sqrt() + 1e-6)
            if weight.dim() == 2 and not name.startswith("embedding."):
                change += 0.1 * weight
                change *= weight.norm() / change.norm()
            weight -= rate * change
            parameter.grad = None

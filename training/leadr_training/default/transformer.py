"""A frozen BERT-style encoder, rewritten for one unpadded sentence and exported in int8."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.wordpiece import MAX_TOKENS, Wordpiece
from leadr_training.onnx_export import export_graph

# How many principal components are kept of each view that `SentenceEncoder.views` returns.
VIEW_WIDTHS = (64, 48, 32, 128, 48, 96, 96)
CONTEXT_WIDTH = 128


def build_encoder(pretrained: str, sample: Sequence[str], folder: Path) -> None:
    """Write `tokenizer.json` and `sentence.onnx`. The sample only fits the projections."""
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(pretrained).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    featurizer = Wordpiece(folder)
    sentences = [torch.from_numpy(featurizer(text)["ids"]) for text in sample]

    encoder = SentenceEncoder(AutoModel.from_pretrained(pretrained)).eval()
    encoder.fit_projections(sentences)
    with TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        export_graph(encoder, {"ids": sentences[0]}, ["features", "meaning", "context"], exact)
        # `reduce_range` keeps sums from saturating on processors with AVX2 and no VNNI.
        quantize_dynamic(
            exact,
            folder / "sentence.onnx",
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )


class SentenceEncoder(nn.Module):
    """Token ids -> features, meaning and context. It holds no weight that the heads train."""

    words: Tensor
    word_scales: Tensor
    places: Tensor

    def __init__(self, bert: Any) -> None:
        super().__init__()
        embeddings = bert.embeddings
        words = embeddings.word_embeddings.weight.detach()
        # One scale a word loses far less than the quantizer's one scale for the whole table.
        scales = words.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("words", (words / scales).round().to(torch.int8))
        self.register_buffer("word_scales", scales)
        places = embeddings.position_embeddings.weight[:MAX_TOKENS]
        self.register_buffer(
            "places", (places + embeddings.token_type_embeddings.weight[0]).detach()
        )
        self.norm = embeddings.LayerNorm
        heads = bert.config.num_attention_heads
        self.layers = nn.ModuleList(_Layer(layer, heads) for layer in bert.encoder.layer)
        width = words.shape[1]
        self.projections = nn.ModuleList(nn.Linear(width, min(kept, width)) for kept in VIEW_WIDTHS)
        self.to_context = nn.Linear(width, min(CONTEXT_WIDTH, width))

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        meaning, views = self.views(ids)
        parts = [project(view) for project, view in zip(self.projections, views, strict=True)]
        return torch.cat([meaning, *parts], 1)[0], meaning[0], self.to_context(meaning)[0]

    def views(self, ids: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The mean of the last layer knows the topic, and has forgotten "However" and "This".

        Early layers keep such words, and the two ends of a sentence show what it takes as given
        and what it adds.
        """
        embedded = self.words[ids].float() * self.word_scales[ids]
        states = [self.norm(embedded + self.places[: ids.shape[0]])]
        for layer in self.layers:
            states.append(layer(states[-1]))
        early, middle, last = (
            states[len(self.layers) // 3],
            states[len(self.layers) // 2],
            states[-1],
        )
        tokens = [early[1:2], early[1:5], early[-2:], middle, last[:1], last[1:6], last[-8:]]
        meaning = functional.normalize(last.mean(0, keepdim=True))
        return meaning, [part.mean(0, keepdim=True) for part in tokens]

    @torch.no_grad()
    def fit_projections(self, sentences: Sequence[Tensor]) -> None:
        encoded = [self.views(ids) for ids in sentences]
        _whiten(self.to_context, torch.cat([meaning for meaning, _ in encoded]))
        for index, projection in enumerate(self.projections):
            _whiten(projection, torch.cat([views[index] for _, views in encoded]))


class _Layer(nn.Module):
    """A BERT layer with no mask, no batch and one product for queries, keys and values."""

    def __init__(self, layer: Any, heads: int) -> None:
        super().__init__()
        attention = layer.attention.self
        width = attention.query.in_features
        self.heads, self.head_width = heads, width // heads
        parts = [(attention.query, self.head_width**-0.5), (attention.key, 1), (attention.value, 1)]
        self.attend = nn.Linear(width, 3 * width)
        self.attend.weight.data = torch.cat([part.weight.data * scale for part, scale in parts])
        self.attend.bias.data = torch.cat([part.bias.data * scale for part, scale in parts])
        self.mix, self.mix_norm = layer.attention.output.dense, layer.attention.output.LayerNorm
        self.widen = layer.intermediate.dense
        self.narrow, self.narrow_norm = layer.output.dense, layer.output.LayerNorm

    def forward(self, states: Tensor) -> Tensor:
        split = _affine(self.attend, states).reshape(-1, 3, self.heads, self.head_width)
        queries, keys, values = split.permute(1, 2, 0, 3).unbind(0)
        attended = torch.softmax(queries @ keys.transpose(1, 2), -1) @ values
        merged = attended.transpose(0, 1).reshape(-1, self.heads * self.head_width)
        states = self.mix_norm(states + _affine(self.mix, merged))
        widened = functional.gelu(_affine(self.widen, states))
        result: Tensor = self.narrow_norm(states + _affine(self.narrow, widened))
        return result


def _affine(linear: nn.Linear, rows: Tensor) -> Tensor:
    # Calling the module would export as Gemm, which ONNX Runtime's int8 kernels do not cover.
    return rows @ linear.weight.T + linear.bias


def _whiten(linear: Any, rows: Tensor) -> None:
    """Make the layer project onto the rows' principal components, at unit mean variance."""
    mean = rows.mean(0)
    variances, directions = torch.linalg.eigh(torch.cov(rows.T.double()))
    kept = slice(-linear.out_features, None)
    # Half whitening: weak components become visible without drowning the strong ones in noise.
    scales = variances[kept].clamp(min=1e-8) ** -0.25
    weight = (directions[:, kept] * scales).T.float()
    weight /= ((rows - mean) @ weight.T).std()
    linear.weight.copy_(weight)
    linear.bias.copy_(-weight @ mean)

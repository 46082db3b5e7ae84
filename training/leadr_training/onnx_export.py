"""Turns a torch module into an ONNX file."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn


def export_graph(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    path: Path,
    fold: bool = True,
) -> None:
    """Export with the first axis of every input left free."""
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but it takes a second where its successor takes a
        # minute, and it records no source paths in the file.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            str(path),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {0: f"{name}_length"} for name in inputs},
            opset_version=20,
            do_constant_folding=fold,
            dynamo=False,
        )

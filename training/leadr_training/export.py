"""Writes the heads as a bundle's ONNX graphs, and reads their weights back."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from leadr.model.layout import Layout
from leadr.model.overlaps import NOVELTY_KINDS, OVERLAP_KINDS, WINDOW
from leadr_training.heads.graph import INPUTS, OUTPUTS, DocumentGraph
from leadr_training.heads.placement import LINK_FEATURES, PlaceGraph
from leadr_training.onnx_export import export_graph

HEAD_FILES = {"document.onnx", "place.onnx"}
_HALF = "half."


def export_heads(graph: DocumentGraph, context_width: int, folder: Path) -> None:
    rows, network = 7, graph.context
    shapes = [
        (network.stem.in_features,),
        (context_width,),
        (len(Layout),),
        (2 * WINDOW + 1, OVERLAP_KINDS),
        (NOVELTY_KINDS,),
    ]
    inputs = {name: torch.ones(rows, *shape) for name, shape in zip(INPUTS, shapes, strict=True)}
    # Folding would rename the weights. ONNX Runtime folds when it loads the graph.
    export_graph(graph.eval(), inputs, OUTPUTS, folder / "document.onnx", fold=False)
    _halve_weights(folder / "document.onnx", set(dict(graph.named_parameters())))
    inputs = {
        "topics": torch.ones(rows + 1, network.topic_width),
        "links": torch.ones(rows + 1, LINK_FEATURES),
        "layout": torch.ones(rows, len(Layout)),
        "overlaps": torch.ones(rows, OVERLAP_KINDS),
    }
    export_graph(PlaceGraph(network.gaps).eval(), inputs, ["odds"], folder / "place.onnx")


def load_heads(graph: DocumentGraph, folder: Path) -> None:
    """Give `graph` the weights of a bundle with the same architecture."""
    stored = {
        tensor.name.removeprefix(_HALF): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(folder / "document.onnx").graph.initializer
    }
    # The exporter stores equal tensors once, and makes the others aliases.
    for node in onnx.load(folder / "document.onnx").graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
    graph.load_state_dict({name: stored[name] for name in graph.state_dict()})


def _halve_weights(path: Path, weights: set[str]) -> None:
    """Store weights in half precision, which halves the file. They still run in single."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if (name := tensor.name) in weights:
            values = numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(values, _HALF + name))
            cast = helper.make_node("Cast", [_HALF + name], [name], to=TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)

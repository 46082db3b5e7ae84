"""A model bundle: a folder with a manifest, a featurizer's files and three ONNX graphs."""

import hashlib
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from leadr.errors import BundleError
from leadr.model.encoder import Encoded, Encoder, Progress
from leadr.model.graph import Graph
from leadr.model.location import bundle_folder
from leadr.model.manifest import FILE_NAME, read_manifest

_loading = threading.Lock()


class Bundle:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.fingerprint = hashlib.sha256(self.manifest.to_json().encode()).hexdigest()[:16]
        self.encoder = Encoder(folder, self.manifest.featurizer)
        self.document_graph = Graph(folder / "document.onnx")
        self.place_graph = Graph(folder / "place.onnx")

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> list[Encoded]:
        return self.encoder.encode(texts, progress)

    def rarity(self, stem: str) -> int:
        """From 1 for the commonest stems to 12 for those that training seldom or never saw."""
        return self.encoder.lexicon.rarity(stem)


def load_bundle(model: str) -> Bundle:
    """Load `default`, `paper` or a folder. A folder is loaded again once it has been retrained."""
    folder = bundle_folder(model)
    if not (folder / FILE_NAME).is_file():
        raise BundleError(
            f"no model bundle at {folder}: a model is `default`, `paper` or a folder with a "
            f"{FILE_NAME}"
        )
    with _loading:
        return _load(folder.resolve(), (folder / FILE_NAME).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(folder: Path, _written: int) -> Bundle:
    return Bundle(folder)

"""Keeps a frozen encoder's vectors on disk, so that no run encodes a sentence twice."""

import sqlite3
import threading
from pathlib import Path

import numpy as np

from leadr.model.encoder import Encoder, Halves
from leadr.model.manifest import checksum

_ROWS_A_COMMIT = 1000


class StoredEncoder(Encoder):
    """The product's encoder, with the same results. Each `sentence.onnx` has its own store."""

    def __init__(self, folder: Path, featurizer: str, stores: Path) -> None:
        super().__init__(folder, featurizer)
        features, meaning, _ = super().vectors("width")
        self._meaning = slice(len(features), len(features) + len(meaning))
        stores.mkdir(parents=True, exist_ok=True)
        file = stores / f"{checksum(folder / 'sentence.onnx'):08x}.sqlite"
        self._store = sqlite3.connect(file, timeout=600, check_same_thread=False)
        self._store.execute("PRAGMA journal_mode = WAL")
        self._store.execute(
            "CREATE TABLE IF NOT EXISTS vectors(text TEXT PRIMARY KEY, vector BLOB)"
        )
        self._unsaved: list[tuple[str, bytes]] = []
        self._store_lock = threading.Lock()

    def vectors(self, text: str) -> tuple[Halves, Halves, Halves]:
        with self._store_lock:
            found = self._store.execute("SELECT vector FROM vectors WHERE text = ?", [text])
            row = found.fetchone()
        if row is None:
            row = [np.concatenate(super().vectors(text)).tobytes()]
            with self._store_lock:
                self._unsaved.append((text, row[0]))
            if len(self._unsaved) >= _ROWS_A_COMMIT:
                self.save()
        joined = np.frombuffer(row[0], np.float16)
        return joined[: self._meaning.start], joined[self._meaning], joined[self._meaning.stop :]

    def save(self) -> None:
        with self._store_lock, self._store:
            self._store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", self._unsaved)
            self._unsaved.clear()

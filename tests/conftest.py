import os

import pytest

# Tests import onnxruntime directly too, and it reads this once.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    """No test reads or writes the cache of the person who runs it."""
    os.environ["LEADR_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))

from dataclasses import replace

import pytest
import torch
from tests.training.corpora import write_corpus

from leadr_training.corpus import Corpus
from leadr_training.paper import TINY
from leadr_training.paper.training import PaperRun


@pytest.fixture(scope="package", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    return Corpus(write_corpus(tmp_path_factory.mktemp("corpus")))


@pytest.fixture(scope="package")
def run(corpus, tmp_path_factory):
    """Trained for long enough to learn the generated stories."""
    options = replace(TINY, vector_epochs=30, position_epochs=10, key_epochs=4)
    return PaperRun(corpus, tmp_path_factory.mktemp("work"), 0, None, options)

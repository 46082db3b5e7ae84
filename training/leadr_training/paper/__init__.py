"""The models of the `paper` bundle: LeadR's position network and Tang's key-sentence CNN."""

from leadr_training.paper.key_networks import KeyNetwork
from leadr_training.paper.options import TINY, PaperOptions
from leadr_training.paper.position import PositionNetwork
from leadr_training.paper.training import PaperModels, train

__all__ = ["TINY", "KeyNetwork", "PaperModels", "PaperOptions", "PositionNetwork", "train"]

"""The training loop that the papers' networks share."""

import copy
import math
from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn

from leadr_training.stages import say, track

# More of the dev split than this would cost time and not change which epoch is best.
DEV_SENTENCES = 30_000


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    epochs: int,
    epoch_losses: Callable[[], Iterator[Tensor]],
    dev_loss: Callable[[], float],
) -> None:
    """Leave the model as it was after its best epoch, as a small corpus is soon learnt by heart."""
    least, best = math.inf, model.state_dict()
    for epoch in range(1, epochs + 1):
        model.train()
        for loss in track(epoch_losses(), f"epoch {epoch}, batches"):
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
        model.eval()
        with torch.no_grad():
            reached = dev_loss()
        say(f"  epoch {epoch} of {epochs}: dev loss {reached:.4f}")
        if reached < least:
            least, best = reached, copy.deepcopy(model.state_dict())
    model.load_state_dict(best)
    model.cpu().eval()

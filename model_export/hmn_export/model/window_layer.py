"""Reads a window as a whole, so that what one passage tells can change what another means."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_DROPOUT = 0.1
# The labels weigh a window's state less than a passage's, which would slow this layer's learning.
_GAIN = 3.0
# Adding this and taking it off rounds a state to 2 ** -10. Such numbers add up exactly.
_ROUNDER = 12288.0


class WindowLayer(nn.Module):
    """One hidden layer over the largest and the mean of a window's passage states."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * size, width)
        self.output = nn.Linear(width, size)

    def forward(self, largest: Tensor, mean: Tensor) -> Tensor:
        """What is added to the largest, [B, size]."""
        hidden = self.hidden(torch.cat([largest, mean], 1)).relu()
        change: Tensor = self.output(functional.dropout(hidden, _DROPOUT, self.training))
        return change * _GAIN


def mean_states(states: Tensor, windows: Tensor) -> Tensor:
    """The mean [B, size] of each window's passages, to the bit the same in any batch."""
    if states.requires_grad:
        # The same sums, in a form whose gradient is quick to find.
        lengths = windows[:, -1] - windows[:, 0] + 1
        owners = torch.repeat_interleave(lengths)
        return (
            torch.zeros_like(states[: len(windows)]).index_add(0, owners, states) / lengths[:, None]
        )
    last = windows[:, -1:]
    # The last passage also fills its row up, so it is added apart.
    before_last = (windows < last).float()
    rounded = states + _ROUNDER - _ROUNDER
    total = before_last[:, None] @ functional.embedding(windows, rounded)
    total = total + functional.embedding(last, rounded)
    return total[:, 0] / (before_last.sum(1, keepdim=True) + 1)

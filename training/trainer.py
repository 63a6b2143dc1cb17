"""One run of training, which can be saved and resumed."""

import time
from pathlib import Path

import torch
from torch import Tensor, nn

from acoustics import gain_of, uniform
from corpus import Corpus
from implant import Implant
from loss import Loss
from mixer import Mixer
from network import Network

EXAMPLE_SAMPLES = 2**16
LEARNING_RATE = 3e-3
# At the full rate, a short run forgets more of what trained weights know than it learns.
FINE_TUNING_RATE = LEARNING_RATE / 10
WEIGHT_DECAY = 0.08
WARM_UP_BATCHES = 30
# The rate falls to nothing over this last share of the time.
COOLING_SHARE = 0.7
LOOK_AHEAD_WEIGHTS = (1.0, 0.6)
# Every so many examples go on from the last batch's state, so that hours of running are learnt too.
UNBROKEN_EVERY = 5


class Trainer:
    def __init__(
        self, network: Network, corpus: Corpus, batch_examples: int, learning_rate: float
    ) -> None:
        self.network, self.batch_examples = network, batch_examples
        self.learning_rate = learning_rate
        self.implant, self.mixer = Implant(), Mixer(corpus, EXAMPLE_SAMPLES)
        hidden: list[Tensor] = []
        others: list[Tensor] = []
        for name, values in network.named_parameters():
            (hidden if values.ndim == 2 and not name.startswith("exit") else others).append(values)
        self.optimisers = [
            torch.optim.Muon(hidden, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(others, betas=(0.9, 0.98)),
        ]
        # A GPU works in half precision, in which small gradients vanish unless they are scaled.
        self.scaler = torch.GradScaler(enabled=hidden[0].is_cuda)
        self.state: list[Tensor] = []
        self.batches, self.seconds = 0, 0.0

    def step(self, total_seconds: float) -> float:
        """Learns from one batch, and gives its loss."""
        started = time.monotonic()
        loss = self._loss()
        torch.autograd.backward(self.scaler.scale(loss))
        self.batches += 1
        cooling = (1 - self.seconds / total_seconds) / COOLING_SHARE
        rate = self.learning_rate * min(1, self.batches / WARM_UP_BATCHES, cooling)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            self.scaler.unscale_(optimiser)
        if nn.utils.clip_grad_norm_(self.network.parameters(), 1).isfinite():
            for optimiser in self.optimisers:
                self.scaler.step(optimiser)
        else:
            self.state = []
        self.scaler.update()
        self.network.zero_grad()
        self.seconds += time.monotonic() - started
        return loss.item()

    def save(self, path: Path) -> None:
        checkpoint = {
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "progress": (self.batches, self.seconds),
        }
        partial = path.with_suffix(".partial")
        torch.save(checkpoint, partial)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        checkpoint = torch.load(path, map_location="cpu")
        self.network.load_state_dict(checkpoint["network"])
        for optimiser, state in zip(self.optimisers, checkpoint["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        self.batches, self.seconds = checkpoint["progress"]
        torch.manual_seed(self.batches)

    def _loss(self) -> Tensor:
        count = self.batch_examples
        scenes = self.mixer.draw(count)
        mixture = scenes.speech + scenes.noise
        powers = self.implant.analyse(mixture)
        volume = gain_of(uniform(count, -12, 12))
        gains, state = self.network(mixture * volume, powers * volume[..., None] ** 2, self.state)
        unbroken = torch.arange(count)[:, None] % UNBROKEN_EVERY == 0
        self.state = [each.detach() * unbroken for each in state]
        loss = Loss(self.implant, scenes, powers)
        return torch.stack(
            [weight * loss.of(each) for weight, each in zip(LOOK_AHEAD_WEIGHTS, gains, strict=True)]
        ).sum()

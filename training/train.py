"""Trains the neural strategy on folders of speech and noise, and writes weights for Basilar.

It uses a CUDA GPU if there is one. Stop it at any time: the same command resumes the training.
"""

import argparse
import signal
import statistics
import sys
import threading
from pathlib import Path

import torch

from corpus import InputError, read_corpora
from network import Network
from trainer import FINE_TUNING_RATE, LEARNING_RATE, Trainer
from validation import Validation
from weights import read_weights, write_weights

SECONDS_BETWEEN_CHECKPOINTS = 60
BATCH_EXAMPLES = {"cuda": 256, "cpu": 24}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--speech", type=Path, nargs="+", required=True, help="folders of clean speech")
    add("--noise", type=Path, nargs="+", required=True, help="folders of noise")
    add("-o", "--output", type=Path, required=True, help="the .safetensors file to write")
    add("--minutes", type=float, default=60, help="the training time, over all runs (default: 60)")
    add("--start-from", type=Path, help="weights to fine-tune, instead of random ones")
    add("--batch", type=int, help="examples in a batch (default: 256 on a GPU, otherwise 24)")
    options = parser.parse_args()
    if not options.minutes > 0:
        parser.error("--minutes must be above 0")
    if options.output.suffix != ".safetensors":
        parser.error("the output's name must end in .safetensors")
    if options.start_from and not options.start_from.is_file():
        parser.error(f"{options.start_from} does not exist")
    if options.batch is not None and options.batch < 2:
        parser.error("--batch must be at least 2")
    return options


def train(trainer: Trainer, total_seconds: float, checkpoint: Path) -> None:
    """Ends the program, after a checkpoint, when it is told to stop."""
    stop = threading.Event()
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: stop.set())
    print(f"Training for {total_seconds / 60:g} minutes. Ctrl-C saves and stops.", flush=True)
    while trainer.seconds < total_seconds:
        until = min(total_seconds, trainer.seconds + SECONDS_BETWEEN_CHECKPOINTS)
        losses = [trainer.step(total_seconds)]
        while trainer.seconds < until and not stop.is_set():
            losses.append(trainer.step(total_seconds))
        trainer.save(checkpoint)
        progress = f"{trainer.seconds / 60:.1f} minutes, {trainer.batches} batches"
        print(f"{progress}: loss {statistics.median(losses):.4f}", flush=True)
        if stop.is_set():
            sys.exit("Stopped. Run the same command to resume.")


def main(options: argparse.Namespace) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_default_device(device)
    torch.set_float32_matmul_precision("high" if device == "cuda" else "highest")
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    batch_examples = options.batch or BATCH_EXAMPLES[device]
    checkpoint = options.output.with_suffix(".checkpoint")
    if options.output.exists() and not checkpoint.exists():
        raise InputError(f"{options.output} exists already. Remove it, or choose another name.")
    checkpoint.parent.mkdir(parents=True, exist_ok=True)

    network = read_weights(options.start_from) if options.start_from else Network()
    corpus, unseen = read_corpora(options.speech, options.noise)
    learning_rate = FINE_TUNING_RATE if options.start_from else LEARNING_RATE
    trainer = Trainer(network, corpus, batch_examples, learning_rate)
    if checkpoint.exists():
        trainer.resume(checkpoint)
        print(f"Resuming from {checkpoint}, after {trainer.batches} batches.")
    train(trainer, 60 * options.minutes, checkpoint)

    write_weights(network, options.output)
    print(f"Wrote {options.output}. Its gains on the validation recordings:", flush=True)
    validation = Validation(unseen, batch_examples)
    print(validation.report(read_weights(options.output)))
    if options.start_from:
        print(f"The gains of {options.start_from} on the same recordings:", flush=True)
        print(validation.report(read_weights(options.start_from)))


if __name__ == "__main__":
    try:
        main(parse_options())
    except InputError as error:
        sys.exit(str(error))

"""Folders of recordings, split into a part to train on and a part to validate on."""

import math
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import soundfile
import torch
import torch.nn.functional as F
from scipy.signal import resample_poly
from torch import Tensor

from implant import RATE_HZ

type Samples = npt.NDArray[np.float32]

SUFFIXES = {".wav", ".flac", ".ogg", ".opus", ".mp3", ".aif", ".aiff"}
VALIDATION_EVERY = 16
# A shorter noise is an event, such as a knock, and is never looped.
LEAST_LOOP_SAMPLES = 2 * RATE_HZ
# A recording is drawn more often the longer it is, up to this length.
FULL_WEIGHT_SAMPLES = 20 * RATE_HZ
# Lengths of an excerpt in 64ths, each with small factors only, so that its transform is quick.
SPEECH_STRETCHES = (52, 54, 56, 60, 63, 64, 64, 66, 70, 72)
NOISE_STRETCHES = (40, 45, 48, 54, 60, 64, 70, 75, 80, 90, 96)
STRETCHES_A_BATCH = 4


class InputError(Exception):
    """A fault in the user's files or options."""


def read_mono(path: Path) -> Samples:
    try:
        channels, rate_hz = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path} cannot be read as audio: {error.error_string}") from error
    loudest = channels[:, np.square(channels).sum(0).argmax()]
    common = math.gcd(RATE_HZ, rate_hz)
    samples: Samples = resample_poly(loudest, RATE_HZ // common, rate_hz // common)
    return samples


def read_split(folders: list[Path]) -> tuple[list[Tensor], list[Tensor]]:
    """The recordings to train on, and those to validate on. A file's name decides which it is."""
    paths: list[Path] = []
    for folder in folders:
        found = sorted(path for path in folder.rglob("[!.]*") if path.suffix.lower() in SUFFIXES)
        if not found:
            raise InputError(f"{folder} contains no audio file ({', '.join(sorted(SUFFIXES))}).")
        paths += found
    if len(paths) < 2:
        raise InputError(f"{folders[0]} needs at least two recordings: one is used for validation.")
    ranked = sorted(paths, key=lambda path: zlib.crc32(path.name.encode()))
    held = set(ranked[: math.ceil(len(paths) / VALIDATION_EVERY)])
    parts: tuple[list[Tensor], list[Tensor]] = ([], [])
    with ThreadPoolExecutor() as pool:
        for path, samples in zip(paths, pool.map(read_mono, paths), strict=True):
            if not (len(samples) and 0 < samples.std() < math.inf):
                raise InputError(f"{path} is silent or damaged. Remove it.")
            centred = (samples - samples.mean()) / samples.std()
            parts[path in held].append(torch.as_tensor(centred))
    return parts


class Loops:
    """Recordings from which excerpts are drawn, each at a random place and speed."""

    def __init__(self, recordings: list[Tensor], stretches: tuple[int, ...]) -> None:
        self.samples = torch.cat(recordings)
        self.lengths = torch.tensor([len(recording) for recording in recordings])
        self.starts = self.lengths.cumsum(0) - self.lengths
        self.odds = self.lengths.clamp(max=FULL_WEIGHT_SAMPLES).sqrt()
        self.stretches = stretches

    def draw(self, count: int, length: int) -> Tensor:
        chosen = torch.multinomial(self.odds, count, replacement=True)
        return torch.cat([self._excerpts(part, length) for part in chosen.chunk(STRETCHES_A_BATCH)])

    def _excerpts(self, chosen: Tensor, length: int) -> Tensor:
        stretch = self.stretches[int(torch.randint(len(self.stretches), (), device="cpu"))]
        lengths = self.lengths[chosen, None]
        places = (torch.rand(lengths.shape) * lengths).long() + torch.arange(length * stretch // 64)
        taken = self.samples[self.starts[chosen, None] + places % lengths]
        resampled: Tensor = torch.fft.irfft(torch.fft.rfft(taken), length)
        return resampled


@dataclass(frozen=True)
class Corpus:
    speech: Loops
    noise: Loops
    events: list[Tensor]

    @staticmethod
    def of(speech: list[Tensor], noise: list[Tensor]) -> "Corpus":
        loops = [each for each in noise if len(each) >= LEAST_LOOP_SAMPLES]
        events = [each for each in noise if len(each) < LEAST_LOOP_SAMPLES]
        loops = loops or [F.pad(each, (0, LEAST_LOOP_SAMPLES - len(each))) for each in events]
        return Corpus(Loops(speech, SPEECH_STRETCHES), Loops(loops, NOISE_STRETCHES), events)


def read_corpora(speech_folders: list[Path], noise_folders: list[Path]) -> tuple[Corpus, Corpus]:
    """The corpus to train on, and the one to validate on."""
    speech, noise = read_split(speech_folders), read_split(noise_folders)
    return Corpus.of(speech[0], noise[0]), Corpus.of(speech[1], noise[1])

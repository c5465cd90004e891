"""Random streams that depend on the seed and on what they are for, and on nothing else."""

import zlib

import numpy as np


def stream(seed: int, *purpose: object) -> np.random.Generator:
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])

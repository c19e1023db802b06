"""Made-up datasets, each from a seed, a size and a noise level. They span about ±1.5."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import Dataset
from lrviz.core.words import later, tr

# Points without noise, and their classes, from (random numbers, size, classes).
Shape = Callable[[Generator, int, int], tuple[Floats, ArrayLike]]


@dataclass(frozen=True)
class Recipe:
    title: str
    shape: Shape
    blur: float  # the standard deviation of the noise, at noise level 1
    features: str = "linear"  # the simplest that can fit it
    classes: int = 2


def _blobs(random: Generator, size: int, classes: int) -> tuple[Floats, ArrayLike]:
    y = np.arange(size) % classes
    angles = 2 * np.pi * y / classes + 1.2 * np.pi
    centres = (0.5 + 0.09 * classes) * np.column_stack([np.cos(angles), np.sin(angles)])
    return centres + random.normal(0, 0.1, (size, 2)), y


def _line(random: Generator, size: int, classes: int) -> tuple[Floats, ArrayLike]:
    x = random.uniform(0, 3, (size, 2))
    return x, x.sum(axis=1) >= 3


def _circle(random: Generator, size: int, classes: int) -> tuple[Floats, ArrayLike]:
    radii, angles = 1.45 * np.sqrt(random.random(size)), random.uniform(0, 2 * np.pi, size)
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), radii >= 1


def _moons(random: Generator, size: int, classes: int) -> tuple[Floats, ArrayLike]:
    y, angles = np.arange(size) % 2, random.uniform(0, np.pi, size)
    arc = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25])
    return arc * (1 - 2 * y[:, None]), y


def _xor(random: Generator, size: int, classes: int) -> tuple[Floats, ArrayLike]:
    x = random.uniform(-1.3, 1.3, (size, 2))
    return x, x.prod(axis=1) < 0


GENERATORS = {
    "blobs": Recipe(later("Two blobs"), _blobs, 0.48),
    "line": Recipe(later("The line x₁ + x₂ = 3"), _line, 0.3),
    "circle": Recipe(later("The unit circle"), _circle, 0.13, "squares"),
    "moons": Recipe(later("Moons"), _moons, 0.3, "poly3"),
    "xor": Recipe(later("XOR"), _xor, 0.2, "poly2"),
    "k-blobs": Recipe(later("K blobs"), _blobs, 0.42, classes=4),
}


def generate(
    name: str, size: int = 120, noise: float = 1.0, seed: int = 0, classes: int | None = None
) -> Dataset:
    recipe, random = GENERATORS[name], np.random.default_rng(seed)
    x, y = recipe.shape(random, size, classes or recipe.classes)
    noisy = x + random.normal(0, noise * recipe.blur, x.shape)
    return Dataset.of(noisy, y, name=tr(recipe.title))

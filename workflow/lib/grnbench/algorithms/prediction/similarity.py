"""Which genes are similar: coordinates from expression, and each gene's nearest labelled genes."""

from typing import NamedTuple

import numpy as np

from grnbench.numerics.arrays import Floats, Indices, Vectors
from grnbench.numerics.kernels import kernel
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.standardised import GENE_BLOCK, Standardised, correlations

NEIGHBOURS = 32
DECIMALS = 6
"""Similarities are rounded, so that the rounding error of a gene's unit decides nothing."""
_LANDMARKS, _DIMENSIONS = 1024, 384


class Neighbours(NamedTuple):
    """A row for each gene. Places that no gene fills have the similarity −∞."""

    genes: Indices
    similarities: Floats


def coordinates(
    data: Standardised, floor: float, seed: int, threads: int = 1
) -> tuple[Floats, Floats]:
    """Each gene's principal components at length 1: as they are, and whitened.

    Whitening damps the few programmes that move every gene, leaving what small groups share.
    Components with less than `floor` times the mean variance are mostly noise, and stay small.
    """
    if data.sample_count <= _LANDMARKS:
        profiles = data.tile()
    else:
        profiles = _on_landmarks(data, seed, threads)
    variances, axes = _leading_axes(profiles @ profiles.T, _DIMENSIONS)
    components = profiles.T @ axes
    floor *= data.varies.sum() / max(min(profiles.shape), 1)
    return unit_length(components), unit_length(components / np.sqrt(variances + floor))


def whitened(vectors: Floats) -> Floats:
    """Vectors whitened as `coordinates` does it, with the floor 1."""
    variances, axes = _leading_axes(vectors.T @ vectors, _DIMENSIONS)
    floor = variances.sum() / max(len(variances), 1)
    return unit_length(vectors @ (axes / np.sqrt(variances + floor)))


def rounded(similarities: Floats) -> Vectors:
    return similarities.round(DECIMALS).astype(np.float32)


def unit_length(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)


def nearest(vectors: Floats, among: Indices, threads: int = 1) -> Neighbours:
    """For each gene, the most similar others `among` some; the closest first, ties by name."""
    shape = len(vectors), min(NEIGHBOURS, len(among))
    genes, closest = np.zeros(shape, dtype=np.int32), np.full(shape, -np.inf)
    candidates = vectors[among].T * 10**DECIMALS

    def search(block: slice) -> None:
        _keep_best(vectors[block] @ candidates, block.start, among, genes[block], closest[block])

    if len(among):
        parallel_map(search, blocks(len(vectors), GENE_BLOCK), threads)
    return Neighbours(genes, closest / 10**DECIMALS)


@kernel
def _keep_best(
    similarities: Floats, first_gene: int, among: Indices, genes: Indices, closest: Floats
) -> None:
    """Insert each rounded similarity that beats the last of its row's list."""
    last = closest.shape[1] - 1
    for row in range(len(similarities)):
        for column in range(len(among)):
            similarity = np.rint(similarities[row, column])
            if similarity > closest[row, last] and among[column] != first_gene + row:
                place = last
                while place and closest[row, place - 1] < similarity:
                    closest[row, place] = closest[row, place - 1]
                    genes[row, place] = genes[row, place - 1]
                    place -= 1
                closest[row, place], genes[row, place] = similarity, among[column]


def _on_landmarks(data: Standardised, seed: int, threads: int) -> Floats:
    """Profiles projected on the span of some genes' profiles, which takes correlations alone."""
    chosen = np.random.default_rng(seed).permutation(data.gene_count)[:_LANDMARKS]
    landmarks = np.sort(chosen).astype(np.int32)
    with_landmarks = correlations(data.only(landmarks), data, threads)
    variances, axes = _leading_axes(with_landmarks[:, landmarks], _LANDMARKS)
    return (axes / np.sqrt(variances)).T @ with_landmarks


def _leading_axes(covariance: Floats, most: int) -> tuple[Floats, Floats]:
    variances, axes = np.linalg.eigh(covariance)
    kept = np.flatnonzero(variances > 1e-6)[-most:]
    return variances[kept], axes[:, kept]

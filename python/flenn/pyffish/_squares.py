"""Squares, which are named as in "e4" and "a10"."""

FILES = "abcdefghijkl"


def file_of(square: str) -> int:
    """From 1, at White's left."""
    return FILES.index(square[0]) + 1


def rank_of(square: str) -> int:
    """From 1, at White's side."""
    return int(square[1:])

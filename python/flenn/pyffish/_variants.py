"""The games on offer. As in pyffish, they are shared by the whole process."""

import threading
from functools import cache

from flenn._native import Board, Catalog

# One board of bughouse is a game of drops in which captures fill no pocket. The caller hands them to the partner.
_BUGHOUSE = "chess+pocket-pieces:none+stalemate-wins"


class Variant:
    """A game's start, and what the other modules ask about its rules."""

    def __init__(self, start: Board, *, chess960: bool, two_boards: bool) -> None:
        self.start = start
        self.files, self.ranks = start.size()
        self.kinds = {kind.symbol: kind for kind in start.kinds()}
        base, self.presets = _split(start.spec())
        self.chess960 = chess960 or "chess960" in base or "free" in self.presets.get("castling", "")
        limits = (limit.partition("=") for limit in self.presets.get("confine", "").split(";") if limit)
        # The squares or ranks to which some of White's pieces are confined.
        self.confined = {letter.upper(): places.split(",") for letter, _, places in limits}
        self.two_boards = two_boards
        self.captures_to_hand = "crazyhouse" in self.presets
        # Elsewhere flenn does not remember which pieces were pawns.
        self.marks_promotions = self.presets.get("crazyhouse") == ""


def _split(spec: str) -> tuple[str, dict[str, str]]:
    """The base of a spec, and the argument of each preset."""
    base, *presets = spec.split("+")
    return base, {name: argument for name, _, argument in (preset.partition(":") for preset in presets)}


def _with_free_castling(spec: str) -> str:
    base, presets = _split(spec)
    if base in ("chess", "layout:standard"):
        return spec.replace(base, "layout:chess960", 1)
    if "chess960" in base or "no-castling" in presets or "free" in presets.get("castling", ""):
        return spec
    return spec.replace("+castling:", "+castling:free,") if "castling" in presets else f"{spec}+castling:free"


_catalog = Catalog()
_loaded: list[str] = []
_loading = threading.Lock()


def load(ini: str, name: str) -> None:
    """Adds the games of a variants.ini, which may inherit from those that were loaded before."""
    global _catalog
    with _loading:
        if ini in _loaded:
            return
        joined = f"{name}, with its lines counted on from those loaded before" if _loaded else name
        _catalog = Catalog("\n".join([*_loaded, ini]), joined)
        _loaded.append(ini)
        find.cache_clear()


def names() -> list[str]:
    return sorted({*_catalog.names(), "bughouse", "fischerandom", "normal"})


@cache
def find(name: str, chess960: bool = False) -> Variant:
    start = _catalog.start(_BUGHOUSE if name == "bughouse" else name)
    if chess960:
        start = _catalog.start(_with_free_castling(start.spec())).at(start.fen())
    return Variant(start, chess960=chess960, two_boards=name == "bughouse")

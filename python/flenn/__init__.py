"""An engine for chess and its variants that can say why it plays a move.

>>> import flenn
>>> game = flenn.Game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w")
>>> flenn.Engine().explain(game, depth=4)["summary"]
'Ra8# is a back-rank mate.'
"""

from flenn._native import Engine, Error, FenError, FileError, Game, MoveError, SpecError, __version__, variants

__all__ = ["Engine", "Error", "FenError", "FileError", "Game", "MoveError", "SpecError", "__version__", "variants"]

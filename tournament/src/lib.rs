//! The referee of engine matches, with Elo and SPRT.

//! The files that commands write, and which of them a command may replace.

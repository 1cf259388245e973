//! Which files a command may replace.

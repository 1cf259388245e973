//! PGN, EPD and puzzle files, as people save them.

//! Terms, motifs and searched lines, as sentences and pictures.

//! Exact tactical motifs, under any rules.

//! The server, through its real sockets.

mod client;
mod clocks;
mod games;
mod inventing;
mod limits;
mod reasons;
mod refusals;
mod saving;
mod sites;
mod study;

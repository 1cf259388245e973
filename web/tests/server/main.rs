//! The server, through its real sockets.

mod client;
mod games;
mod limits;
mod reasons;
mod refusals;
mod saving;
mod sites;

//! Starting and stopping.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::ListenerExt;
use flenn::Evaluator;
use flenn_rules::{Catalog, excerpt};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

use crate::guard::Guard;
use crate::lobby::Lobby;
use crate::{DEFAULT_MAX_ROOMS, routes, store};

/// The port unless another is asked for. Browsers remember seats by port, so it is always the same.
pub const DEFAULT_PORT: u16 = 8064;

/// Where this user's games are saved, if the system has such a place.
pub fn default_data_dir() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("flenn").join("games"))
}

/// How to serve.
#[non_exhaustive]
pub struct Config {
    /// The address or name to listen on.
    pub host: String,
    /// Zero takes any free port.
    pub port: u16,
    /// Further names that browsers may reach the server by.
    pub allowed_hosts: Vec<String>,
    /// The folder of saved games.
    pub data_dir: PathBuf,
    /// The most games to keep.
    pub max_rooms: usize,
    /// The variants that may be named.
    pub catalog: Catalog,
    /// The net that plays and explains.
    pub evaluator: Evaluator,
}

impl Config {
    /// On loopback, with the built-in variants and the shipped net.
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        Self {
            host: Ipv4Addr::LOCALHOST.to_string(),
            port: DEFAULT_PORT,
            allowed_hosts: Vec::new(),
            data_dir: data_dir.into(),
            max_rooms: DEFAULT_MAX_ROOMS,
            catalog: Catalog::default(),
            evaluator: Evaluator::default(),
        }
    }
}

/// Why a server could not start, or go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ServeError {
    #[error("cannot listen on {host}, port {port}: {cause}")]
    Listen { host: String, port: u16, cause: io::Error },
    #[error("cannot keep games in {}: {cause}", folder.display())]
    DataDir { folder: PathBuf, cause: io::Error },
    #[error("another server keeps its games in {}: stop it, or give this one its own --data-dir", folder.display())]
    DataDirInUse { folder: PathBuf },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A running server. Dropping it stops it. Every change is saved as it is made, so killing it loses nothing either.
pub struct Server {
    runtime: Runtime,
    serving: JoinHandle<io::Result<()>>,
    address: SocketAddr,
    warnings: Vec<String>,
    /// It comes after `runtime`, so that it is released only when the last save has ended.
    _folder_lock: File,
}

impl Server {
    /// Reads the saved games, and serves on threads of its own.
    pub fn start(config: Config) -> Result<Self, ServeError> {
        let runtime = Builder::new_multi_thread().enable_all().build()?;
        let host = config.host.trim_matches(['[', ']']);
        let listener = runtime
            .block_on(TcpListener::bind((host, config.port)))
            .map_err(|cause| ServeError::Listen { host: excerpt(host), port: config.port, cause })?;
        let address = listener.local_addr()?;
        let folder = || config.data_dir.clone();
        let unusable = |cause| ServeError::DataDir { folder: folder(), cause };
        let lock = store::lock(&config.data_dir).map_err(unusable)?;
        let lock = lock.ok_or_else(|| ServeError::DataDirInUse { folder: folder() })?;
        let lobby = Lobby::open(&config).map_err(unusable)?;
        let warnings = lobby.warnings();
        let guard = Guard { address: address.ip(), names: [config.allowed_hosts, vec![config.host]].concat() };
        let router = routes::router(Arc::new(lobby), guard);
        // Turn off Nagle's algorithm, which would delay small messages.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let serving = runtime.spawn(async move { axum::serve(listener, router).await });
        Ok(Self { runtime, serving, address, warnings, _folder_lock: lock })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The board's address, for a browser on this machine.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        format!("http://{address}/")
    }

    /// A line for each saved game that could not be read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Serves until the process ends.
    pub fn wait(self) -> Result<(), ServeError> {
        Ok(self.runtime.block_on(self.serving).map_err(io::Error::other)??)
    }
}

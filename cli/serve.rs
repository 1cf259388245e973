//! `flenn serve`

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use flenn_command::Common;
use flenn_web::{Config, DEFAULT_MAX_ROOMS, DEFAULT_PORT, Server, default_data_dir};
use serde_json::json;

use crate::limit::NetArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn serve --host 0.0.0.0 --port 8080 --data-dir games")]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = DEFAULT_PORT, value_name = "N")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS")]
    host: String,
    /// A further name that browsers may reach the server by
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The folder of saved games, if not flenn/games in your data folder
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The most games to keep
    #[arg(long, default_value_t = DEFAULT_MAX_ROOMS, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    max_rooms: usize,
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let folder = args.data_dir.clone().or_else(default_data_dir).context("you have no data folder; give --data-dir")?;
    let mut config = Config::new(&folder);
    (config.host, config.port, config.allowed_hosts) = (args.host.clone(), args.port, args.allow_host.clone());
    (config.max_rooms, config.catalog, config.evaluator) = (args.max_rooms, common.catalog()?, args.net.evaluator()?);
    let server = Server::start(config)?;
    common.print(json!({"url": server.url(), "data_dir": folder.display().to_string()}), || server.url())?;
    eprintln!("Games are saved in {}. Ctrl-C stops the server.", folder.display());
    server.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(server.wait()?)
}

//! In WebAssembly the shipped nets are files beside the module, and the host fetches each when a game first needs it.

use std::sync::{Arc, OnceLock};

use flenn_rules::Rules;

use super::{SHIPPED, nearest};
use crate::{Net, NetError};

static NETS: [OnceLock<Arc<Net>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];

/// Every evaluator starts with the chess net, so a blank one stands in for it while only other games are played.
pub fn unpacked(place: usize) -> Arc<Net> {
    match NETS[place].get() {
        Some(net) => Arc::clone(net),
        None if place == 0 => Arc::new(Net::untaught()),
        None => panic!("the net {} was used before it was supplied", SHIPPED[place].name),
    }
}

/// The checksum is not known until the file has come.
pub fn label(place: usize) -> String {
    SHIPPED[place].name.to_owned()
}

impl Net {
    /// The name of the shipped net for `rules`, unless it has been supplied. Nothing may be evaluated without it.
    pub fn missing_for(rules: &Rules) -> Option<&'static str> {
        let (place, _) = nearest(rules);
        NETS[place].get().is_none().then_some(SHIPPED[place].name)
    }

    /// Takes the file of the net that [`Net::missing_for`] named. Evaluators made before now must be replaced.
    pub fn supply(name: &str, file: &[u8]) -> Result<(), NetError> {
        let place = SHIPPED.iter().position(|net| net.name == name);
        let place = place.ok_or_else(|| NetError::Unreadable(std::io::Error::other("no shipped net has that name")))?;
        _ = NETS[place].set(Arc::new(Self::from_bytes(file)?));
        Ok(())
    }
}

//! The files of the nets that ship inside flenn. nets/README.md says how each was made.

/// A net's file, and what it is for.
pub struct Shipped {
    /// The stem of its file's name.
    pub name: &'static str,
    /// The named variants that it was made for.
    pub games: &'static [&'static str],
    /// Its bytes. WebAssembly fetches them instead.
    #[cfg(not(target_family = "wasm"))]
    pub file: &'static [u8],
}

macro_rules! shipped {
    ($($name:literal $(also $($other:literal)*)?,)*) => {
        &[
            Shipped {
                name: "chess",
                games: &["chess"],
                #[cfg(not(target_family = "wasm"))]
                file: include_bytes!(env!("FLENN_CHESS_NET")),
            },
            $(Shipped {
                name: $name,
                games: &[$name $($(, $other)*)?],
                #[cfg(not(target_family = "wasm"))]
                file: include_bytes!(concat!("../../nets/", $name, ".safetensors.zst")),
            },)*
            // It was trained on many more games. These stand for the ones without drops, with drops and without royals.
            Shipped {
                name: "fairy",
                games: &["losalamos", "capahouse", "duck"],
                #[cfg(not(target_family = "wasm"))]
                file: include_bytes!("../../nets/fairy.safetensors.zst"),
            },
        ]
    };
}

/// Every net, with chess first.
pub const SHIPPED: &[Shipped] = shipped! {
    "crazyhouse",
    "atomic",
    "antichess",
    "horde" also "dunsany",
    "kingofthehill",
    "3check",
    "racingkings",
    "extinction",
    "coregal",
    "weakdualking",
    "captureall",
    "pawnsonly",
    "doublemove",
    "monster",
    "hitpoints",
    "royaltransfer",
    "bouncing" also "bouncing2",
    "berolina" also "berolina2",
    "knightmate",
    "shogi" also "minishogi",
    "xiangqi" also "minixiangqi",
    "makruk" also "shatranj",
};

//! The tunable numbers of the search, a line each: constants in play, and UCI options in a build with the `tune` feature.

macro_rules! tunables {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        /// Every number that can be set.
        #[cfg(feature = "tune")]
        pub static TUNABLES: [Tunable; [$($value),*].len()] = [$(Tunable {
            name: stringify!($name),
            default: $value,
            range: $least..=$most,
            value: std::sync::atomic::AtomicI32::new($value),
        }),*];

        $(
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return TUNABLES[Index::$name as usize].value.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*
    };
}

/// A number of the search.
#[cfg(feature = "tune")]
pub struct Tunable {
    /// Its option's name.
    pub name: &'static str,
    /// Its value in play.
    pub default: i32,
    /// The values that make sense.
    pub range: std::ops::RangeInclusive<i32>,
    value: std::sync::atomic::AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    /// Sets it for every search in the process.
    pub fn set(&self, value: i32) {
        self.value.store(value, std::sync::atomic::Ordering::Relaxed);
    }
}

// Margins are in centipawns, and reductions in 1024ths of a ply.
tunables! {
    aspiration_window = 12 in 4..=50;

    reverse_futility_max_depth = 9 in 0..=16;
    reverse_futility_per_ply = 55 in 10..=200;
    razor_per_ply_squared = 180 in 50..=1000;
    null_move_min_depth = 3 in 1..=128;
    null_move_reduction = 4 in 1..=6;
    null_move_lead_per_ply = 130 in 30..=500;
    probcut_margin = 140 in 50..=500;

    late_move_base = 5 in 1..=16;
    futility_base = 80 in 0..=400;
    futility_per_ply = 65 in 10..=300;
    history_floor_per_ply = 2800 in 500..=16000;
    quiet_loss_per_ply_squared = 32 in 5..=100;
    noisy_loss_per_ply = 75 in 20..=300;
    quiescence_margin = 95 in 20..=400;

    singular_min_depth = 6 in 4..=128;
    singular_margin_per_16_plies = 14 in 4..=64;
    doubly_singular_margin = 10 in 0..=100;

    reduction_base = 700 in 0..=2048;
    reduction_slope = 430 in 128..=1024;
    reduction_for_noisy = 1000 in 0..=2048;
    reduction_off_pv = 700 in 0..=2048;
    reduction_at_cut_node = 1450 in 0..=3072;
    reduction_not_improving = 500 in 0..=2048;
    reduction_after_noisy_tt_move = 700 in 0..=2048;
    reduction_for_check = 1000 in 0..=2048;
    reduction_per_1024_history = 100 in 0..=400;
    deeper_margin = 35 in 0..=200;

    history_per_ply = 330 in 50..=600;
    history_most = 1900 in 500..=4000;

    forest_min_depth = 5 in 1..=128;
    forest_order_weight = 4 in 0..=32;

    // Logical pruning. Peril, chances, surprise and hope (the pruning score of a quiet move) are logits, in 1024ths.
    usual_peril = -750 in -4096..=2048;
    margin_per_peril = 12 in 0..=100;
    null_move_lead_per_peril = 22 in 0..=300;
    usual_doubt = 12 in 0..=80;
    reduction_per_doubt = 23 in 0..=64;
    risk_min_depth = 9 in 1..=16;
    surprise_order_weight = 12 in 0..=32;
    usual_surprise = 1550 in 0..=5120;
    reduction_per_surprise = 460 in 0..=1536;
    hope_max_depth = 10 in 0..=16;
    hope_at_one_ply = 300 in -3072..=3072;
    hope_at_two_plies = 300 in -3072..=4096;
    hope_at_three_plies = 1850 in -1024..=5120;
    hope_per_ply = 500 in 0..=2048;
    hope_on_old_pv = 660 in -1024..=3072;
    hope_slack = 130 in -1024..=4096;
    vain_max_depth = 4 in 0..=16;
    threat_order_weight = 7 in 0..=64;
    threat_extension = 260 in 0..=2048;
    neglect_reduction = 630 in 0..=2048;
    reduction_per_deficit = 9 in 0..=20;
    sharp_from = -2500 in -6144..=2048;
    sharp_reduction = 100 in 0..=1024;
    contradiction_reduction = 512 in 0..=3072;
    race_extension = 750 in 0..=3072;
    hunt_extension = 300 in 0..=3072;

    // In a broad search.
    broad_min_depth = 9 in 1..=128;
    broad_forest_min_depth = 3 in 1..=128;
    broad_second_move_relief = 2500 in 0..=4096;
    broad_singular_min_depth = 10 in 4..=128;

    // Outside chess.
    quiescence_plies = 8 in 1..=60;
    reduction_for_check_with_drops = 2000 in 0..=4096;
    late_move_base_with_compulsion = 12 in 1..=60;
    offer_bonus = 8000 in 0..=40000;
}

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
    null_move_margin = 85 in 0..=200;
    null_move_reduction = 4 in 1..=6;
    null_move_lead_per_ply = 130 in 30..=500;
    probcut_margin = 150 in 50..=500;
    tt_probcut_margin = 190 in 50..=800;
    iir_min_depth = 3 in 2..=16;

    late_move_base = 5 in 1..=16;
    futility_base = 80 in 0..=400;
    futility_per_ply = 65 in 10..=300;
    history_floor_per_ply = 2800 in 500..=16000;
    quiet_loss_per_ply_squared = 32 in 5..=100;
    noisy_loss_per_ply = 75 in 20..=300;
    quiescence_margin = 75 in 20..=400;

    singular_min_depth = 5 in 4..=128;
    singular_margin_per_16_plies = 14 in 4..=64;
    doubly_singular_margin = 10 in 0..=100;

    reduction_base = 700 in 0..=2048;
    reduction_slope = 380 in 128..=1024;
    reduction_for_noisy = 1000 in 0..=2048;
    reduction_off_pv = 700 in 0..=2048;
    reduction_at_cut_node = 1700 in 0..=3072;
    reduction_not_improving = 500 in 0..=2048;
    reduction_after_noisy_tt_move = 700 in 0..=2048;
    reduction_for_check = 1200 in 0..=2048;
    reduction_after_cutoffs = 768 in 0..=2048;
    reduction_relief_on_pv = 850 in 0..=2048;
    reduction_relief_for_killer = 768 in 0..=2048;
    usual_correction = 16 in 0..=80;
    reduction_per_correction = 20 in 0..=64;
    reduction_per_1024_history = 100 in 0..=400;
    deeper_margin = 50 in 0..=200;

    history_per_ply = 370 in 50..=600;
    history_most = 1650 in 500..=4000;
    // In 16ths of the bonus.
    history_malus = 14 in 4..=32;
    history_after_re_search = 6 in 0..=32;
    history_after_tt_cutoff = 8 in 0..=32;
    history_after_fail_low = 2 in 0..=32;
    history_after_surprise = 6 in 0..=32;
    // In 16ths of the from-to history.
    pawn_history_weight = 4 in 0..=32;
    low_ply_history_weight = 14 in 0..=32;

    check_bonus = 6000 in 0..=20000;
    // For each centipawn of a piece that flees a cheaper attacker. Moving into such an attack costs the same.
    escape_bonus = 23 in 0..=64;

    forest_min_depth = 5 in 1..=128;
    forest_order_weight = 4 in 0..=32;

    correction_per_centipawn = 440 in 256..=2048;
    correction_rate = 64 in 16..=256;

    hindsight_margin = 60 in 10..=200;
    hindsight_bonus = 300 in 0..=1000;
    hindsight_per_centipawn = 20 in 0..=48;

    rules_min_depth = 4 in 1..=16;
    rules_last_early_iteration = 6 in 0..=32;
    // What a broad search adds to the rules' logit, in 1024ths.
    broad_first_move_bias = 4000 in 0..=10000;
    broad_second_move_bias = 3000 in 0..=10000;

    // Outside chess.
    quiescence_plies = 8 in 1..=60;
    quiescence_plies_with_compulsion = 16 in 1..=60;
    late_move_base_with_compulsion = 12 in 1..=60;
    offer_bonus = 8000 in 0..=40000;
    counted_check_value = 300 in 0..=1000;
    razor_with_drops = 90 in 20..=1000;
    // In 16ths of the loss that chess allows in an exchange.
    loss_with_drops = 110 in 16..=256;
    loss_with_checks_or_goals = 36 in 16..=256;
}

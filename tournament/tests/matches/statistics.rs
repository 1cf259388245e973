//! Elo and SPRT, against other methods and against simulated matches.

use flenn_tournament::{Hypothesis, Pentanomial, Sprt};

/// From SciPy: the error by mapping both ends of the score's interval to Elo, and the ratio by maximising each
/// likelihood over the five probabilities with SLSQP.
const REFERENCE: [([u64; 5], &str, f64, f64, f64); 4] = [
    ([20, 210, 500, 250, 35], "0,10", 11.985, 8.729, 3.5245),
    ([120, 900, 1700, 850, 100], "0,5", -4.260, 4.757, -5.7314),
    ([3, 10, 25, 40, 22], "-5,0", 123.024, 39.443, 1.2095),
    ([400, 2500, 4300, 2560, 410], "-3,1", 1.367, 3.050, 3.9074),
];

#[test]
fn figures_agree_with_the_reference() {
    for (counts, sprt, elo, error, llr) in REFERENCE {
        let pairs = Pentanomial(counts);
        assert!((pairs.elo().unwrap() - elo).abs() < 1e-3, "{counts:?}");
        // The crate uses the slope at the mean, which gives slightly less over a wide interval.
        assert!((pairs.error().unwrap() / error - 1.0).abs() < 0.01, "{counts:?}");
        assert!((sprt.parse::<Sprt>().unwrap().llr(&pairs) - llr).abs() < 1e-3, "{counts:?}");
    }
}

#[test]
fn one_kind_of_result_gives_finite_figures_and_no_hasty_verdict() {
    let sprt: Sprt = "0,10".parse().unwrap();
    for counts in [[5, 0, 0, 0, 0], [0, 0, 5, 0, 0], [0, 0, 0, 0, 5]] {
        let pairs = Pentanomial(counts);
        assert!(pairs.elo().unwrap().is_finite() && (1.0..1000.0).contains(&pairs.error().unwrap()));
        assert_eq!(sprt.verdict(&pairs), None);
    }
    assert_eq!((Pentanomial::default().elo(), Pentanomial::default().error()), (None, None));
}

#[test]
fn reads_bounds_and_error_rates() {
    let (lower, upper) = "0,5,0.05,0.1".parse::<Sprt>().unwrap().bounds().into_inner();
    assert!((lower + 2.2513).abs() < 1e-4 && (upper - 2.8904).abs() < 1e-4);
    for bad in ["", "5", "5,0", "0,0", "0,nan", "0,1e9", "0,5,0.05", "0,5,0,0.05", "0,5,0.05,0.5"] {
        assert!(bad.parse::<Sprt>().is_err(), "{bad}");
    }
}

/// Adds a pair by an engine that is `elo` stronger, from an opening that favours White. Two games in five are drawn.
fn play_pair(pairs: &mut Pentanomial, elo: f64, rng: &mut fastrand::Rng) {
    let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let half_points = [score + 0.15, score - 0.15].map(|score| {
        let luck = rng.f64();
        usize::from(luck < score - 0.2) + usize::from(luck < score + 0.2)
    });
    pairs.0[half_points[0] + half_points[1]] += 1;
}

#[test]
fn the_interval_holds_the_true_elo_19_times_in_20() {
    let mut rng = fastrand::Rng::with_seed(1);
    let holds = |_: &u32| {
        let mut pairs = Pentanomial::default();
        (0..300).for_each(|_| play_pair(&mut pairs, 40.0, &mut rng));
        (pairs.elo().unwrap() - 40.0).abs() <= pairs.error().unwrap()
    };
    let held = (0..2000).filter(holds).count();
    assert!((1865..=1935).contains(&held), "{held} of 2000");
}

#[test]
fn the_sprt_errs_one_time_in_20() {
    let (sprt, mut rng) = ("0,30".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
    for (elo, wrong) in [(0.0, Hypothesis::H1), (30.0, Hypothesis::H0)] {
        let errs = |_: &u32| {
            let mut pairs = Pentanomial::default();
            loop {
                play_pair(&mut pairs, elo, &mut rng);
                if let Some(verdict) = sprt.verdict(&pairs) {
                    return verdict == wrong;
                }
            }
        };
        let errors = (0..1000).filter(errs).count();
        assert!((25..=70).contains(&errors), "{errors} of 1000 at {elo} Elo");
    }
}

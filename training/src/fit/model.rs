//! The net as it is trained: each table of weights is its own values plus, for some, values that its rows share.

use flenn::Net;
use flenn::torch::{FAMILIES, Part, Weights, kin, standing_priors};
use tch::{Device, Kind, Tensor};

use super::optimiser::{Decay, Parameter};

pub struct Model {
    /// One for each [`Part`], then [`Model::FAMILY_EVIDENCE`] and the others.
    pub parameters: Vec<Parameter>,
    /// The families of all inputs, and where each input's begin.
    kin: (Tensor, Tensor),
}

/// How far a part moves for one step of the optimiser.
fn reach(part: Part) -> f64 {
    match part {
        Part::Evidence => 0.5,
        Part::EvidenceBias | Part::DemandBias | Part::Service => 1.0,
        Part::Demand => 0.5,
        Part::Importance => 20.0,
        Part::Worth | Part::StageBias => 100.0,
        Part::Standing => 400.0,
    }
}

fn decay(part: Part) -> Decay {
    match part {
        // Its priors must outlive any amount of chess.
        Part::Standing => Decay::None,
        Part::Evidence | Part::Worth | Part::Importance => Decay::Detail,
        _ => Decay::Usual,
    }
}

impl Model {
    const FAMILY_EVIDENCE: usize = Part::ALL.len();
    const EVERY_STAGE_WORTH: usize = Self::FAMILY_EVIDENCE + 1;
    const EVERY_OUTLOOK_IMPORTANCE: usize = Self::FAMILY_EVIDENCE + 2;

    pub fn new(parent: Option<&Net>, device: Device, seed: u32) -> Self {
        tch::manual_seed(seed.into());
        // Drawn on the CPU, so that a seed means the same on every device.
        let noise = |shape: &[i64], spread: f64| (Tensor::randn(shape, (Kind::Float, Device::Cpu)) * spread).to(device);
        let start = parent.map_or_else(|| blank(noise), |net| Weights::of(net, device));
        let own = Part::ALL.map(|part| Parameter::new(part.name(), start.part(part), reach(part), decay(part)));

        let spread = |for_new_net: f64| if parent.is_some() { 0.0 } else { for_new_net };
        let row = |part: Part| part.dimensions()[1];
        let shared = [
            Parameter::new(
                "families",
                &noise(&[FAMILIES as i64, row(Part::Evidence)], spread(0.015)),
                0.15,
                Decay::Usual,
            ),
            Parameter::new("every_stage", &noise(&[1, row(Part::Worth)], spread(4.0)), 100.0, Decay::Usual),
            Parameter::new("every_outlook", &noise(&[1, row(Part::Importance)], 0.0), 20.0, Decay::Usual),
        ];

        let (mut families, mut offsets) = (Vec::new(), Vec::new());
        for input in 0..Part::Evidence.shape()[0] {
            offsets.push(families.len() as i64);
            families.extend(kin(input).into_iter().map(|family| family as i64));
        }
        let kin = (Tensor::from_slice(&families).to(device), Tensor::from_slice(&offsets).to(device));
        Self { parameters: own.into_iter().chain(shared).collect(), kin }
    }

    pub fn weights(&self) -> Weights {
        Weights::new(|part| {
            let value = |number: usize| &self.parameters[number].value;
            let shared = match part {
                Part::Evidence => flenn::torch::sum_rows(value(Self::FAMILY_EVIDENCE), &self.kin.0, &self.kin.1),
                Part::Worth => value(Self::EVERY_STAGE_WORTH).shallow_clone(),
                Part::Importance => value(Self::EVERY_OUTLOOK_IMPORTANCE).shallow_clone(),
                _ => return value(part as usize).clamp(-part.limit(), part.limit()),
            };
            let sum = value(part as usize) + shared;
            // Evidence is the largest table by far, and stays well inside its limit.
            if part == Part::Evidence { sum } else { sum.clamp(-part.limit(), part.limit()) }
        })
    }
}

/// Inputs start at zero, so that those which the data never shows stay silent.
fn blank(noise: impl Fn(&[i64], f64) -> Tensor) -> Weights {
    Weights::new(|part| {
        let around = |middle: f64, spread: f64| noise(&part.dimensions(), spread) + middle;
        match part {
            Part::EvidenceBias => around(0.4, 0.0),
            Part::Demand => around(0.0, 0.03),
            Part::DemandBias => around(0.3, 0.0),
            Part::Standing => Tensor::from_slice(&standing_priors()).to(around(0.0, 0.0).device()),
            _ => around(0.0, 0.0),
        }
    })
}

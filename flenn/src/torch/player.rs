//! The torch back end under a search: one position at a time.

use flenn_rules::{Move, Position};
use tch::{Kind, Tensor};

use super::{Inputs, Weights, find_device};
use crate::batch::Batch;
use crate::{BackendError, Device, LOGIT_UNIT, MAX_SCORE, Net};

pub(crate) struct Player(Box<Weights>);

impl Clone for Player {
    fn clone(&self) -> Self {
        Self(Box::new(self.0.with(|part| self.0.part(part).shallow_clone())))
    }
}

impl Player {
    pub fn new(net: &Net, device: Device) -> Result<Self, BackendError> {
        let device = find_device(device)?;
        // One position is too little work to share out.
        tch::set_num_threads(1);
        let player = Self(Box::new(Weights::of(net, device)));
        // The first use loads kernels, which must not happen on the clock.
        let start = flenn_rules::Rules::chess().start();
        player.score(&start);
        player.rate(&start, &mut [(start.legal_moves()[0], 0)]);
        Ok(player)
    }

    pub fn change_net(&mut self, net: &Net) {
        *self.0 = Weights::of(net, self.0.device());
    }

    pub fn score(&self, position: &Position) -> i32 {
        let batch = self.alone(position, &[]);
        let cp = self.0.scores(&batch, &self.0.gates(&batch));
        (cp.double_value(&[0]).round() as i32).clamp(-MAX_SCORE, MAX_SCORE)
    }

    pub fn rate(&self, position: &Position, moves: &mut [(Move, i32)]) {
        if moves.is_empty() {
            return;
        }
        let batch = self.alone(position, &moves.iter().map(|&(mv, _)| mv).collect::<Vec<_>>());
        for ((_, rating), logit) in moves.iter_mut().zip(download(&self.0.logits(&batch, &self.0.gates(&batch)))) {
            *rating = (logit * f64::from(LOGIT_UNIT)).round() as i32;
        }
    }

    fn alone(&self, position: &Position, moves: &[Move]) -> Inputs {
        let mut batch = Batch::default();
        batch.push(position, moves);
        Inputs::new(&batch, self.0.device())
    }
}

fn download(tensor: &Tensor) -> Vec<f64> {
    let mut values = vec![0.0; tensor.numel()];
    tensor.to_kind(Kind::Double).to(tch::Device::Cpu).contiguous().copy_data(&mut values, tensor.numel());
    values
}

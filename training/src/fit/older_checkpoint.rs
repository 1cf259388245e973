//! Reads the weights in a checkpoint of version 3, as a net of format 3.

use flenn::Net;
use flenn::layers::OlderNet;

use super::checkpoint::Tensors;

pub const VERSION: &str = "3";
const WIDTH: usize = 128;

/// The name and size of each table, and the integer that stands for one in a net. The last three are shared by rows of
/// the others.
const TABLES: [(&str, usize, f32); 13] = [
    ("squares.importance", 64 * 64, 32.0),
    ("patterns.evidence", 7104 * WIDTH, 1024.0),
    ("patterns.bias", WIDTH, 1024.0),
    ("forest.demand", 32 * 256, 1024.0),
    ("forest.bias", 32, 1024.0),
    ("forest.service", 6144 * 32, 1024.0),
    ("desirability.worth", 8 * 1536, 32.0),
    ("desirability.bias", 8, 32.0),
    ("desirability.standing", 64, 8.0),
    ("desirability.material", 8 * 6, 8.0),
    ("families", 768 * WIDTH, 0.0),
    ("every_stage", 1536, 0.0),
    ("every_outlook", 64, 0.0),
];

/// A checkpoint has only the layers. The other tensors are the parent's if that is an older net too, and else zeros.
pub fn net(tensors: &mut Tensors, parent: Option<&Net>) -> anyhow::Result<Net> {
    let mut tables = Vec::new();
    for (name, size, _) in TABLES {
        let [value, mean, square] =
            ["value", "mean", "square"].map(|kind| tensors.take(&format!("{name}.{kind}"), size));
        tables.push(mean.and(square).and(value)?);
    }
    let [importance, evidence, .., worth, _, _, _, families, every_stage, every_outlook] = &mut tables[..] else {
        unreachable!("there are thirteen tables")
    };
    let add = |table: &mut [f32], shared: &[f32]| {
        table.iter_mut().zip(shared.iter().cycle()).for_each(|(own, shared)| *own += shared)
    };
    add(importance, every_outlook);
    add(worth, every_stage);
    for (row, weights) in evidence.chunks_mut(WIDTH).enumerate() {
        families_of(row).into_iter().for_each(|family| add(weights, &families[family * WIDTH..][..WIDTH]));
    }
    let tensor = |wanted: &str, shape: &[usize]| {
        let trained = TABLES.iter().zip(&tables).find(|((name, ..), _)| *name == wanted);
        let rounded =
            trained.map(|((.., unit), table)| table.iter().map(|weight| (weight * unit).round() as i16).collect());
        let inherited = || Some(parent?.older()?.tensors().find(|(name, ..)| *name == wanted)?.2.to_vec());
        anyhow::Ok(rounded.or_else(inherited).unwrap_or_else(|| vec![0; shape.iter().product()]))
    };
    Ok(OlderNet::read("3", tensor)?.into_net(parent.map_or("{}", Net::recipe).to_owned()))
}

/// The shared rows that an input inherits: by its piece, and by the fields of its contact or its activity.
fn families_of(row: usize) -> Vec<usize> {
    let split = |first: usize, codes: usize| ((row - first) / 2 / codes, (row - first) / 2 % codes);
    let (role, families) = match row {
        0..768 => (split(0, 64).0, vec![0]),
        768..3840 => {
            let (role, code) = split(768, 256);
            let is_hanging = code / 16 != 0 && code % 16 == 0;
            (role, [1 + code / 16, 17 + code % 16].into_iter().chain(is_hanging.then_some(33)).collect())
        }
        3840..6912 => {
            let (role, code) = split(3840, 256);
            (role, (3..8).filter(|bit| code >> bit & 1 == 1).map(|bit| 42 + bit).chain([34 + code % 8]).collect())
        }
        _ => return Vec::new(),
    };
    families.into_iter().map(|family| (role * 2 + row % 2) * 64 + family).collect()
}

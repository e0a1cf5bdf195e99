//! Characters that run and jump through a tile level. Y points down.

use fastrand::Rng;

use super::{Draw, Vec2, seeded};
use crate::harness::Scene;

pub const TILE: f32 = 16.0;
pub const COLUMNS: usize = 512;
const ROWS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Empty,
    Full,
    Rising,
    Falling,
    OneWay,
}

/// What a player holds down.
#[derive(Clone, Copy)]
pub struct Input {
    pub run: f32,
    pub jump: bool,
}

#[derive(Clone)]
pub struct Runners {
    pub tiles: Vec<Tile>,
    pub starts: Vec<Vec2>,
    pub inputs: Vec<Input>,
    rng: Rng,
}

impl Runners {
    /// Ground with slopes and cliffs, a platform over a quarter of it, and walls at both ends.
    pub fn new(count: usize) -> Self {
        let (mut rng, mut tiles) = (seeded(), vec![Tile::Empty; COLUMNS * ROWS]);
        let (mut ground, mut starts) = (ROWS / 2, Vec::new());
        for column in 0..COLUMNS {
            let (change, top) = match rng.u8(..12) {
                0 if ground > 8 => (-1, Tile::Rising),
                1 if ground < ROWS - 2 => (1, Tile::Falling),
                2 if ground > 8 => (-1, Tile::Full),
                3 if ground < ROWS - 2 => (1, Tile::Empty),
                _ => (0, Tile::Full),
            };
            let next = ground.saturating_add_signed(change);
            let surface = if column % (COLUMNS - 1) == 0 { 0 } else { ground.min(next) };
            for row in surface..ROWS {
                tiles[row * COLUMNS + column] = if row == surface { top } else { Tile::Full };
            }
            if surface > 0 {
                starts.push(Vec2::new(column as f32 + 0.5, surface as f32 - 1.0) * TILE);
                if column % 16 < 4 {
                    tiles[(surface - 3) * COLUMNS + column] = Tile::OneWay;
                }
            }
            ground = next;
        }
        let starts = (0..count).map(|_| starts[rng.usize(..starts.len())]).collect();
        let inputs =
            (0..count).map(|_| Input { run: rng.between(-3.0, 3.0), jump: false }).collect();
        Self { tiles, starts, inputs, rng }
    }
}

impl Scene for Runners {
    fn advance(&mut self) {
        for input in &mut self.inputs {
            input.jump = self.rng.u8(..60) == 0;
            if self.rng.u8(..60) == 0 {
                input.run = self.rng.between(-3.0, 3.0);
            }
        }
    }

    fn excuses(&self, _: [u32; 2], _: [Option<f32>; 2]) -> bool {
        false
    }
}

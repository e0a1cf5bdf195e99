//! The uniform grid that games write by hand: a counting sort into cells as wide as the largest body, and a
//! test of eight boxes at a time. It is told the sizes and the arena, and neither checks nor sorts.

use std::time::Duration;

use fearless_simd::{Level, dispatch, f32x8, i32x8, mask32x8, prelude::*, u32x8};

use super::narrow::{self, Narrow, keep};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::scenes::crowd::Crowd;
use crate::scenes::{Aabb, Form, Vec2};

pub const NAME: &str = "grid";

/// With more cells than this for each body, nobody would use a grid.
const MOST_CELLS: f32 = 16.0;

/// None if the crowd's arena has too many cells.
pub fn entrant(crowd: &Crowd) -> Option<Entrant<Crowd>> {
    let cells = (arena_of(crowd).max - arena_of(crowd).min) / cell_size(crowd) + 4.0;
    let fits = cells.element_product() <= MOST_CELLS * crowd.len() as f32;
    fits.then(|| Entrant::new(NAME, &[], GridFinder::new).with_shared_knobs(narrow::knobs(crowd)))
}

fn arena_of(crowd: &Crowd) -> Aabb {
    Aabb::around(crowd.poses.iter().map(|pose| pose.position))
}

/// As large as any body can be, however it turns, and as any that may replace it.
fn cell_size(crowd: &Crowd) -> f32 {
    let turns = !crowd.is_upright_boxes();
    let half = |body: usize| match crowd.forms[body] {
        Form::Box { half } if turns => half.length(),
        Form::Polygon { outline } => {
            crowd.outlines[outline as usize].iter().fold(0.0, |most, at| at.length().max(most))
        }
        _ => crowd.half(body).max_element(),
    };
    2.01 * (0..crowd.len()).map(half).fold(0.0, f32::max)
}

/// Centres and half-sizes in the order of their cells, with room to load eight from any place.
#[derive(Default)]
pub struct Grid {
    pub columns: usize,
    origin: Vec2,
    per_unit: f32,
    cells: Vec<u32>,
    pub starts: Vec<u32>,
    pub lanes: [Vec<f32>; 4],
    pub bodies: Vec<u32>,
}

impl Grid {
    /// Leaves a border of empty cells round the arena.
    pub fn set_arena(&mut self, arena: Aabb, cell_size: f32, count: usize) {
        let cells = ((arena.max - arena.min) / cell_size).as_uvec2() + 5;
        (self.origin, self.per_unit) = (arena.min - 1.5 * cell_size, cell_size.recip());
        self.columns = cells.x as usize;
        self.starts.resize(cells.element_product() as usize + 2, 0);
        self.cells.resize(count, 0);
        self.bodies.resize(count + 8, 0);
        self.lanes.iter_mut().for_each(|lane| lane.resize(count + 8, 0.0));
    }

    #[inline(always)]
    pub fn cell_of(&self, point: Vec2) -> u32 {
        let at = (point - self.origin) * self.per_unit;
        // SAFETY: the point is in the arena, whose cells are few enough to count.
        let [x, y] = unsafe { [at.x.to_int_unchecked::<i32>(), at.y.to_int_unchecked::<i32>()] };
        (y * self.columns as i32 + x) as u32
    }

    /// `body` gives the centre and the half-size of each.
    #[inline(always)]
    pub fn sort(&mut self, body: impl Fn(usize) -> (Vec2, Vec2)) {
        self.starts.fill(0);
        for index in 0..self.cells.len() {
            let cell = self.cell_of(body(index).0);
            self.cells[index] = cell;
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        let ([x, y, half_x, half_y], bodies) = (&mut self.lanes, &mut self.bodies[..]);
        for (index, &cell) in self.cells.iter().enumerate() {
            let ((centre, half), next) = (body(index), &mut self.starts[cell as usize + 1]);
            let place = *next as usize;
            *next += 1;
            (x[place], y[place], half_x[place], half_y[place]) =
                (centre.x, centre.y, half.x, half.y);
            bodies[place] = index as u32;
        }
    }

    /// Writes `body` beside each of the `chosen` among the eight from the place `from` on. Returns the new `count`.
    #[inline(always)]
    pub fn append<S: Simd>(
        &self,
        simd: S,
        from: usize,
        chosen: mask32x8<S>,
        body: u32,
        out: &mut Vec<[u32; 2]>,
        count: usize,
    ) -> usize {
        let others = u32x8::from_slice(simd, &self.bodies[from..][..8]).compress(chosen);
        if count + 8 > out.len() {
            out.resize(2 * count + 8, [0; 2]);
        }
        let (low, high) = others.interleave(u32x8::splat(simd, body));
        let room = out[count..count + 8].as_flattened_mut();
        low.store_slice(&mut room[..8]);
        high.store_slice(&mut room[8..]);
        count + chosen.to_bitmask().count_ones() as usize
    }

    /// Writes the pairs of boxes that meet, or of the circles within them. Returns how many there are.
    #[inline(always)]
    fn pairs<S: Simd, const ROUND: bool>(&self, simd: S, out: &mut Vec<[u32; 2]>) -> usize {
        let ([x, y, half_x, half_y], mut count) = (&self.lanes, 0);
        let lanes = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        for place in 0..self.cells.len() {
            let (centre, body) = (Vec2::new(x[place], y[place]), self.bodies[place]);
            let (starts, below) = (&self.starts[self.cell_of(centre) as usize..], self.columns);
            // The rest of this cell and the next, and then the three cells below.
            for (mut from, to) in
                [(place as u32 + 1, starts[2]), (starts[below - 1], starts[below + 2])]
            {
                loop {
                    // SAFETY: every list has room for eight after the last body.
                    let load = |lane: &[f32]| unsafe {
                        f32x8::from_slice(
                            simd,
                            lane.get_unchecked(from as usize..from as usize + 8),
                        )
                    };
                    let (dx, dy) = (load(x) - centre.x, load(y) - centre.y);
                    let reach = load(half_x) + half_x[place];
                    let meets = lanes.simd_lt(to as i32 - from as i32)
                        & match ROUND {
                            true => (dx * dx + dy * dy).simd_le(reach * reach),
                            false => {
                                dx.abs().simd_le(reach)
                                    & dy.abs().simd_le(load(half_y) + half_y[place])
                            }
                        };
                    count = self.append(simd, from as usize, meets, body, out, count);
                    from += 8;
                    if from >= to {
                        break;
                    }
                }
            }
        }
        count
    }
}

struct GridFinder {
    grid: Grid,
    cell_size: f32,
    /// Circles and unturned boxes need nothing but their half-sizes.
    halves: Vec<Vec2>,
    is_round: bool,
    narrow: Option<(Narrow, Vec<Aabb>)>,
    pairs: Vec<[u32; 2]>,
    count: usize,
}

impl GridFinder {
    fn new(crowd: &Crowd, settings: &Settings) -> Self {
        let is_round = crowd.forms.iter().all(|form| matches!(form, Form::Circle { .. }));
        let narrow = (!is_round && !crowd.is_upright_boxes())
            .then(|| (Narrow::new(crowd, settings), vec![Aabb::default(); crowd.len()]));
        let halves = (0..crowd.len()).map(|body| crowd.half(body)).collect();
        let (grid, cell_size) = (Grid::default(), cell_size(crowd));
        Self { grid, cell_size, halves, is_round, narrow, pairs: Vec::new(), count: 0 }
    }

    fn find(&mut self, crowd: &Crowd) {
        let Self { grid, halves, pairs, .. } = self;
        match &mut self.narrow {
            None => grid.sort(|body| (crowd.poses[body].position, halves[body])),
            Some((narrow, boxes)) => {
                narrow.place(crowd, boxes);
                grid.sort(|body| {
                    let Aabb { min, max } = boxes[body];
                    (min.midpoint(max), (max - min) / 2.0)
                });
            }
        }
        self.count = dispatch!(Level::new(), simd => match self.is_round {
            true => grid.pairs::<_, true>(simd, pairs),
            false => grid.pairs::<_, false>(simd, pairs),
        });
        if crowd.sociable < crowd.len() {
            self.count =
                keep(&mut pairs[..self.count], |[a, b]| (a.min(b) as usize) < crowd.sociable);
        }
        if let Some((narrow, _)) = &self.narrow {
            self.count = narrow.keep_meeting(&mut pairs[..self.count]);
        }
    }
}

impl Player<Crowd> for GridFinder {
    fn play(&mut self, crowd: &Crowd) -> Duration {
        for &body in &crowd.replaced {
            self.halves[body as usize] = crowd.half(body as usize);
        }
        self.grid.set_arena(arena_of(crowd), self.cell_size, crowd.len());
        timed(|| self.find(crowd))
    }

    fn findings(&self) -> Vec<Finding> {
        self.pairs[..self.count].iter().map(|&[a, b]| Finding::yes([a.min(b), a.max(b)])).collect()
    }

    fn caller_bytes(&self) -> usize {
        size_of_val(&self.pairs[..])
    }
}

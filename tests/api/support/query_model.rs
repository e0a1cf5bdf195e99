//! The same bodies in a Rust world, in a C world and in a plain list.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{BodyId, BodyOptions, Layers, QueryFilter, Vec2, World, WorldOptions};

use super::Specimen;
use super::c_api::CShape;
use super::c_api::{body_options, new_world, ok, output};
use super::generate::{any_shape, centre, lattice_point, lattice_shape, pick};

/// With one tag, both worlds give the same ids.
const TAG: u16 = 9;

pub struct Body {
    pub id: BodyId,
    pub user: u64,
    pub specimen: Specimen,
    pub layers: Layers,
    pub enabled: bool,
}

impl Body {
    /// Its place in the order of ties: the low bits of its id.
    pub fn slot(&self) -> u64 {
        self.id.to_bits() & 0xFF_FFFF
    }

    pub fn pairs_with(&self, other: &Self) -> bool {
        let sees = |a: &Self, b: &Self| b.layers.layers.max(1) & !a.layers.ignore != 0;
        self.id != other.id && sees(self, other) && sees(other, self)
    }
}

pub struct Scene {
    pub rng: Rng,
    pub world: World,
    pub c_world: graze_world,
    /// In the order of ties.
    pub bodies: Vec<Body>,
    centre: Vec2,
    /// How far from the centre the bodies stand.
    spread: i32,
    on_lattice: bool,
}

impl Scene {
    pub fn empty(seed: u64) -> Self {
        let (mut rng, mut options) = (Rng::with_seed(seed), WorldOptions::default());
        options.tag = TAG;
        Self {
            world: World::with_options(options).unwrap(),
            c_world: new_world(0, TAG.into()),
            bodies: Vec::new(),
            centre: centre(&mut rng),
            spread: pick(&mut rng, &[6, 20, 40]),
            on_lattice: seed.is_multiple_of(2),
            rng,
        }
    }

    /// Calls `check` on scenes of many sizes, with changes in between.
    pub fn for_many(mut check: impl FnMut(&mut Self)) {
        for seed in 0..96 {
            let mut scene = Self::empty(seed);
            (0..[0, 3, 40, 150][seed as usize / 2 % 4]).for_each(|_| scene.spawn());
            for _ in 0..30 {
                check(&mut scene);
                let changes = pick(&mut scene.rng, &[0, 1, 5, 40]);
                (0..changes).for_each(|_| scene.change());
            }
        }
    }

    pub fn point(&mut self) -> Vec2 {
        let off_lattice = if self.on_lattice { 0.0 } else { self.rng.f32() };
        self.centre + lattice_point(&mut self.rng, self.spread) + off_lattice
    }

    /// Often along an axis or a diagonal, and sometimes zero or tiny.
    pub fn motion(&mut self) -> Vec2 {
        let reach = pick(&mut self.rng, &[1, 1, 7]);
        lattice_point(&mut self.rng, reach) * pick(&mut self.rng, &[1.0, 4.0, 16.0, 3.7, 1e-30])
    }

    pub fn specimen(&mut self) -> Specimen {
        let at = self.point();
        if self.rng.u32(..5) == 0 {
            return Specimen::point(Vec2::ZERO)
                .rounded(pick(&mut self.rng, &[0.5, 1.0, 2.0]))
                .at(at);
        }
        (if self.on_lattice { lattice_shape } else { any_shape })(&mut self.rng, at)
    }

    pub fn add(&mut self, specimen: Specimen, layers: Layers) {
        let user = self.rng.u64(..);
        let mut options = BodyOptions::with_user(user);
        options.layers = layers;
        let id = self.world.create_body(&specimen.shape(), options).unwrap();
        let c_options = graze_body_options {
            layers: layers.layers,
            ignore: layers.ignore,
            ..body_options(user)
        };
        let shape = CShape::new(&specimen);
        let c_id =
            output(|out| unsafe { graze_body_create(self.c_world, &shape.0, &c_options, out) });
        assert_eq!(id.to_bits(), c_id);
        self.bodies.push(Body { id, user, specimen, layers, enabled: true });
        self.bodies.sort_by_key(Body::slot);
    }

    pub fn spawn(&mut self) {
        let ignore = pick(&mut self.rng, &[0, 0, 0, 1, 6, u64::MAX]);
        let (specimen, layers) = (self.specimen(), self.rng.u64(..8));
        self.add(specimen, Layers { layers, ignore });
    }

    pub fn change(&mut self) {
        if self.bodies.is_empty() || self.rng.u32(..6) == 0 {
            return self.spawn();
        }
        let (index, far) = (self.rng.usize(..self.bodies.len()), self.point());
        let body = &mut self.bodies[index];
        let (id, bits) = (body.id, body.id.to_bits());
        match self.rng.u32(..5) {
            0 => {
                self.world.destroy_body(id).unwrap();
                ok(graze_body_destroy(self.c_world, bits));
                self.bodies.remove(index);
            }
            1 => {
                body.enabled = self.rng.u32(..3) > 0;
                self.world.set_enabled(id, body.enabled).unwrap();
                ok(graze_body_set_enabled(self.c_world, bits, body.enabled.into()));
            }
            kind => {
                let step = lattice_point(&mut self.rng, 1) / 8.0;
                body.specimen =
                    if kind == 2 { body.specimen.at(far) } else { body.specimen.moved(step) };
                self.world.set_pose(id, body.specimen.pose).unwrap();
                ok(unsafe { graze_body_set_pose(self.c_world, bits, &body.specimen.pose.into()) });
            }
        }
    }

    pub fn filter(&mut self) -> (QueryFilter, graze_filter) {
        let mut filter = QueryFilter::default().ignoring(pick(&mut self.rng, &[0, 0, 1, 3, !4]));
        filter.skip_touching = self.rng.u32(..4) == 0;
        filter.skip = self.bodies.get(self.rng.usize(..=2 * self.bodies.len())).map(|body| body.id);
        let c_filter = graze_filter {
            size: size_of::<graze_filter>() as u32,
            flags: if filter.skip_touching { GRAZE_FILTER_SKIP_TOUCHING } else { 0 },
            ignore: filter.ignore,
            skip: filter.skip.map_or(0, BodyId::to_bits),
            skip_group: 0,
        };
        (filter, c_filter)
    }

    pub fn shown(&self, filter: QueryFilter) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(move |body| {
            let on_layer = body.layers.layers.max(1) & !filter.ignore != 0;
            body.enabled && on_layer && Some(body.id) != filter.skip
        })
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        ok(graze_world_destroy(self.c_world));
    }
}

/// Checks a C list against `want`: counting only, and in unaligned buffers short, exact and long.
#[track_caller]
pub fn assert_list<T: Copy + PartialEq + std::fmt::Debug>(
    want: &[T],
    call: impl Fn(*mut T, u32, *mut u32) -> graze_status,
) {
    assert_eq!(output(|total| call(null_mut(), 0, total)) as usize, want.len());
    for capacity in [0, 1, want.len() / 2, want.len(), want.len() + 1] {
        let (kept, mut total) = (capacity.min(want.len()), 0);
        let mut bytes = vec![MaybeUninit::new(0xAB_u8); 1 + (capacity + 1) * size_of::<T>()];
        let buffer = bytes[1..].as_mut_ptr().cast::<T>();
        let status = call(buffer, capacity as u32, &mut total);
        assert_eq!(status, if kept < want.len() { GRAZE_TRUNCATED } else { GRAZE_OK });
        assert_eq!(total as usize, want.len());
        let got: Vec<T> = (0..kept).map(|at| unsafe { buffer.add(at).read_unaligned() }).collect();
        assert_eq!(got, want[..kept]);
        let untouched = |byte: &MaybeUninit<u8>| unsafe { byte.assume_init() } == 0xAB;
        assert!(bytes[1 + kept * size_of::<T>()..].iter().all(untouched));
    }
}

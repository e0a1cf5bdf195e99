//! A Rust world and a C one under the same random changes, with brute force as the judge of their pairs.

use super::c_api::*;
use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The same polygons as Rust values and as C ids.
pub struct Polygons(pub Vec<(Geometry, graze_geometry)>);

impl Polygons {
    pub fn new(rng: &mut Rng, scale: f32) -> Self {
        let mut outlines = vec![
            [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]].map(whole).to_vec(),
            [[0, 0], [2, 0], [2, 2], [0, 2]].map(whole).to_vec(),
            [[0, 0], [0, 3], [4, 0]].map(whole).to_vec(),
            [[0, 0], [2, 1]].map(whole).to_vec(),
        ];
        for corners in [3, 5, 8, 8, 8, 13, 40] {
            let (centre, radii) = (in_square(rng, 1.0), in_square(rng, 0.5) + 1.0);
            let corner = |i| centre + radii * Vec2::from_angle(i as f32 * TAU / corners as f32);
            outlines.push((0..corners).map(corner).collect());
        }
        let both = |outline: Vec<Vec2>| {
            let points: Vec<_> = outline.iter().map(|&point| point * scale).collect();
            let arrays: Vec<_> = points.iter().map(Vec2::to_array).collect();
            (Geometry::polygon(&points).unwrap(), new_polygon(&arrays))
        };
        Self(outlines.into_iter().map(both).collect())
    }

    fn in_c(&self, shape: Shape<'_>) -> graze_shape {
        let known = self.0.iter().find(|(geometry, _)| shape.core == Core::Geometry(geometry));
        graze_shape { geometry: known.map_or(0, |known| known.1), ..shape.into() }
    }
}

pub fn whole([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn in_square(rng: &mut Rng, range: f32) -> Vec2 {
    (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * range
}

/// How a scene draws its numbers.
#[derive(Clone, Copy)]
pub struct Style {
    pub scale: f32,
    pub offset: f32,
    pub range: f32,
    /// Whole multiples of the scale at quarter turns, which often touch or nearly touch.
    pub lattice: bool,
}

impl Style {
    pub fn point(self, rng: &mut Rng, range: f32) -> Vec2 {
        let point = in_square(rng, range);
        (if self.lattice { point.round() } else { point }) * self.scale
    }

    fn pose(self, rng: &mut Rng) -> Pose {
        let quarters =
            if self.lattice || rng.bool() { rng.i32(-4..4) as f32 } else { rng.f32() * 9.0 };
        let position = self.point(rng, self.range) + self.offset;
        Pose { position, angle: quarters * FRAC_PI_2, mirror: rng.u8(..4) == 0 }
    }

    pub fn shape<'g>(self, rng: &mut Rng, polygons: &'g Polygons) -> Shape<'g> {
        let (a, b) = (self.point(rng, 2.0), self.point(rng, 2.0));
        let shape = match rng.u8(..7) {
            0 => Shape::point(a),
            1 => Shape::segment(a, b),
            2..5 => Shape::rectangle(a, b),
            _ => Shape::geometry(&polygons.0[rng.usize(..polygons.0.len())].0),
        };
        let radius = if rng.u8(..3) == 0 { self.point(rng, 1.4).x.abs() } else { 0.0 };
        shape.rounded(radius).posed(self.pose(rng))
    }
}

pub struct Body<'g> {
    pub id: BodyId,
    pub shape: Shape<'g>,
    pub options: BodyOptions,
    pub velocity: Vec2,
}

pub struct Scene<'g> {
    pub rng: Rng,
    pub style: Style,
    pub polygons: &'g Polygons,
    pub options: WorldOptions,
    pub rust: World,
    pub c: graze_world,
    pub bodies: Vec<Body<'g>>,
}

impl<'g> Scene<'g> {
    pub fn new(seed: u64, style: Style, polygons: &'g Polygons) -> Self {
        let mut options = WorldOptions::default();
        (options.tag, options.skip_touching) = (7, seed % 4 == 3);
        let (rust, c) =
            (World::with_options(options).unwrap(), new_world(options.skip_touching.into(), 7));
        Self { rng: Rng::with_seed(seed), style, polygons, options, rust, c, bodies: Vec::new() }
    }

    fn layers(&mut self) -> Layers {
        let layers = [1, 1, 2, 3, 1 << 63][self.rng.usize(..5)];
        Layers { layers, ignore: [0, 0, 0, 1, 2, !1][self.rng.usize(..6)] }
    }

    /// The indices of a few bodies, of many or of all.
    pub fn some(&mut self) -> Vec<usize> {
        let share = [0.01, 0.05, 0.3, 1.0][self.rng.usize(..4)];
        (0..self.bodies.len()).filter(|_| self.rng.f32() < share).collect()
    }

    pub fn create(&mut self, count: usize) {
        let polygons = self.polygons;
        self.create_with(count, |style, rng, _| style.shape(rng, polygons));
    }

    pub fn create_with(
        &mut self,
        count: usize,
        shape: impl Fn(Style, &mut Rng, usize) -> Shape<'g>,
    ) {
        let (mut shapes, mut all_options, mut ids) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..count {
            let shape = shape(self.style, &mut self.rng, index);
            let mut options = BodyOptions::with_user(self.rng.u64(..));
            (options.layers, options.disabled) = (self.layers(), self.rng.u8(..20) == 0);
            let id = self.rust.create_body(&shape, options).unwrap();
            let velocity = in_square(&mut self.rng, 0.1) * self.style.scale;
            self.bodies.push(Body { id, shape, options, velocity });
            let (Layers { layers, ignore }, flags) = (options.layers, options.disabled.into());
            all_options.push(graze_body_options {
                flags,
                layers,
                ignore,
                ..body_options(options.user)
            });
            shapes.push(self.polygons.in_c(shape));
            ids.push(id.to_bits());
        }
        let mut c_ids = vec![0; count];
        let (shapes, options, out) = (shapes.as_ptr(), all_options.as_ptr(), c_ids.as_mut_ptr());
        ok(match count {
            1 => unsafe { graze_body_create(self.c, shapes, options, out) },
            _ => unsafe { graze_bodies_create(self.c, shapes, 0, options, 0, count as u32, out) },
        });
        assert_eq!(ids, c_ids);
    }

    pub fn destroy(&mut self, count: usize) {
        let mut ids = Vec::new();
        for _ in 0..count.min(self.bodies.len()) {
            let id = self.bodies.swap_remove(self.rng.usize(..self.bodies.len())).id;
            self.rust.destroy_body(id).unwrap();
            ids.push(id.to_bits());
        }
        ok(match ids[..] {
            [id] => graze_body_destroy(self.c, id),
            _ => unsafe { graze_bodies_destroy(self.c, ids.as_ptr(), 0, ids.len() as u32) },
        });
    }

    pub fn shift(&mut self, chosen: &[usize], how: u8) {
        let (mut ids, mut poses) = (Vec::new(), Vec::new());
        for &index in chosen {
            let Body { id, shape: Shape { pose, .. }, velocity, .. } = &mut self.bodies[index];
            match how {
                0 => *pose = self.style.pose(&mut self.rng),
                1 => pose.position += self.style.point(&mut self.rng, 0.6),
                2 => pose.position += in_square(&mut self.rng, 0.05) * self.style.scale,
                3 => (pose.position, pose.angle) = (pose.position + *velocity, pose.angle + 0.02),
                4 => pose.position = pose.position.map([f32::next_up, f32::next_down][index % 2]),
                _ => pose.position += *velocity,
            }
            ids.push(*id);
            poses.push(*pose);
        }
        // One world takes them together, and the other one by one.
        let entities: Vec<(u64, graze_pose)> =
            ids.iter().zip(&poses).map(|(id, &pose)| (id.to_bits(), pose.into())).collect();
        if self.rng.bool() || entities.is_empty() {
            self.rust.set_poses(&ids, &poses).unwrap();
            entities
                .iter()
                .for_each(|(id, pose)| ok(unsafe { graze_body_set_pose(self.c, *id, pose) }));
        } else {
            ids.iter().zip(poses).for_each(|(&id, pose)| self.rust.set_pose(id, pose).unwrap());
            let (first, stride) = (entities.as_ptr(), size_of_val(&entities[0]) as u32);
            let (ids, poses) = unsafe { (&raw const (*first).0, &raw const (*first).1) };
            ok(unsafe {
                graze_bodies_set_poses(self.c, ids, stride, poses, stride, chosen.len() as u32)
            });
        }
    }

    pub fn alter(&mut self, index: usize) {
        let (layers, shape) = (self.layers(), self.style.shape(&mut self.rng, self.polygons));
        let body = &mut self.bodies[index];
        let (id, bits, options) = (body.id, body.id.to_bits(), &mut body.options);
        let (in_rust, in_c) = match self.rng.u8(..4) {
            0 => {
                options.layers = layers;
                let in_c = graze_body_set_layers(self.c, bits, layers.layers, layers.ignore);
                (self.rust.set_layers(id, layers), in_c)
            }
            1 => {
                options.disabled = self.rng.u8(..4) == 0;
                let in_c = graze_body_set_enabled(self.c, bits, (!options.disabled).into());
                (self.rust.set_enabled(id, !options.disabled), in_c)
            }
            2 => {
                options.user = self.rng.u64(..);
                (
                    self.rust.set_user(id, options.user),
                    graze_body_set_user(self.c, bits, options.user),
                )
            }
            _ => {
                body.shape = shape;
                let in_c =
                    unsafe { graze_body_set_shape(self.c, bits, &self.polygons.in_c(shape)) };
                (self.rust.set_shape(id, &shape), in_c)
            }
        };
        in_rust.unwrap();
        ok(in_c);
    }

    fn brute_force(&self) -> Vec<(BodyId, BodyId, Relation)> {
        let least =
            if self.options.skip_touching { Relation::Overlapping } else { Relation::Touching };
        let sees = |a: &Body<'_>, b: &Body<'_>| {
            !a.options.disabled && b.options.layers.layers & !a.options.layers.ignore != 0
        };
        let mut found = Vec::new();
        for a in &self.bodies {
            for b in self.bodies.iter().filter(|b| a.id < b.id && sees(a, b) && sees(b, a)) {
                found.push((a.id, b.id, relate(&a.shape, &b.shape).unwrap()));
            }
        }
        found.retain(|pair| pair.2 >= least);
        found.sort();
        found
    }

    /// Returns the number of pairs.
    pub fn check(&mut self) -> usize {
        let listed: Vec<Pair> = self.rust.pairs().unwrap().collect();
        assert!(pairs(self.c).into_iter().eq(listed.iter().map(|&pair| pair.into())));
        let mut got: Vec<_> = listed
            .iter()
            .map(|pair| (pair.a.min(pair.b), pair.a.max(pair.b), pair.relation))
            .collect();
        got.sort();
        let want = self.brute_force();
        let in_both = |pair: &_| got.binary_search(pair).and(want.binary_search(pair)).is_ok();
        if let Some(pair) = got.iter().chain(&want).find(|pair| !in_both(pair)) {
            panic!("{pair:?}: {:?} and {:?}", self.rust.shape(pair.0), self.rust.shape(pair.1));
        }
        assert_eq!(got, want);
        for pair in &listed {
            assert_eq!(
                (self.rust.user(pair.a), self.rust.user(pair.b)),
                (Ok(pair.user_a), Ok(pair.user_b))
            );
        }
        listed.len()
    }

    pub fn check_bodies(&self) {
        assert_eq!(self.rust.body_count(), self.bodies.len());
        let count = output(|out| unsafe { graze_world_count_bodies(self.c, out) });
        assert_eq!(count as usize, self.bodies.len());
        for &Body { id, shape, options, .. } in &self.bodies {
            let (rust, c, bits) = (&self.rust, self.c, id.to_bits());
            assert_eq!((rust.shape(id), rust.pose(id)), (Ok(shape), Ok(shape.pose)));
            assert_eq!((rust.layers(id), rust.user(id)), (Ok(options.layers), Ok(options.user)));
            assert_eq!(rust.is_enabled(id), Ok(!options.disabled));
            unsafe {
                assert_eq!(
                    output(|out| graze_body_get_shape(c, bits, out)),
                    self.polygons.in_c(shape)
                );
                assert_eq!(output(|out| graze_body_get_pose(c, bits, out)), shape.pose.into());
                assert_eq!(output(|out| graze_body_get_user(c, bits, out)), options.user);
                assert_eq!(
                    output(|out| graze_body_get_enabled(c, bits, out)) == 0,
                    options.disabled
                );
                let mut ignore = 0;
                let layers = output(|out| graze_body_get_layers(c, bits, out, &mut ignore));
                assert_eq!(Layers { layers, ignore }, options.layers);
            }
        }
    }
}

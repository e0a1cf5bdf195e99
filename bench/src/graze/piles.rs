//! graze2d giving the contacts of a pile. A body's user value is its index in the pile.

use std::ptr::null;
use std::time::Duration;

use super::abi::{
    BodyContact, BodyOptions, GeometryApi, JobApi, PACKED, PileApi, SHAPE_BOX, SHAPE_CIRCLE,
    SHAPE_GEOMETRY, SHAPE_SEGMENT, Shape, WorldApi,
};
use super::jobs::timed_frame;
use super::mover::PaletteEntry;
use super::shapes::polygon;
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player};
use crate::scenes::Vec2;
use crate::scenes::pile::{Cell, Ground, Kind, MARGIN, Piece, Pile, deepest};

const WALL_LAYER: u64 = 1 << 1;

pub fn entrant(library: Library) -> Result<Entrant<Pile>, MissingExport> {
    entrant_by(library, None)
}

/// With `jobs`, two threads share the work.
pub fn entrant_by(library: Library, jobs: Option<JobApi>) -> Result<Entrant<Pile>, MissingExport> {
    let apis = (PileApi::load(library)?, WorldApi::load(library)?, GeometryApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |pile: &Pile, _| PileWorld::new(apis, jobs, pile)))
}

struct PileWorld {
    api: PileApi,
    jobs: Option<JobApi>,
    world_api: WorldApi,
    geometry_api: GeometryApi,
    world: u64,
    geometries: Vec<u64>,
    bodies: Vec<u64>,
    contacts: Vec<BodyContact>,
    total: u32,
}

impl PileWorld {
    fn new(
        (api, world_api, geometry_api): (PileApi, WorldApi, GeometryApi),
        jobs: Option<JobApi>,
        pile: &Pile,
    ) -> Self {
        let layout = &pile.layout;
        let mut world = 0;
        // SAFETY: the pointer comes from a reference.
        unsafe { (world_api.world_create)(null(), &mut world) }.expect_ok();
        let contacts = vec![BodyContact::default(); 32 * layout.bodies.len()];
        let (geometries, bodies) = (Vec::new(), Vec::new());
        let mut this = Self {
            api,
            jobs,
            world_api,
            geometry_api,
            world,
            geometries,
            bodies,
            contacts,
            total: 0,
        };

        let kinds: Vec<_> = layout.kinds.iter().map(|kind| this.kind(kind)).collect();
        let ground = this.ground(&layout.ground);
        let placed = layout.bodies.iter().zip(pile.poses());
        let shapes = placed.map(|(&(kind, _), &pose)| Shape { pose, ..kinds[kind] });
        for (index, shape) in shapes.chain(ground).enumerate() {
            let is_wall = (layout.loose()..layout.bodies.len()).contains(&index);
            let layers = if is_wall { WALL_LAYER } else { 0 };
            let options =
                BodyOptions { layers, ignore: layers, ..BodyOptions::of_user(index as u64) };
            let mut body = 0;
            // SAFETY: the pointers come from references.
            unsafe { (world_api.body_create)(world, &shape, &options, &mut body) }.expect_ok();
            this.bodies.push(body);
        }
        this
    }

    fn kind(&mut self, kind: &Kind) -> Shape {
        match (&kind.outline, &kind.pieces[..]) {
            (Some(outline), _) => self.polygon(outline),
            (None, [piece]) => self.piece(piece),
            (None, pieces) => {
                let children: Vec<_> = pieces.iter().map(|piece| self.piece(piece)).collect();
                let (count, mut id) = (children.len() as u32, 0);
                // SAFETY: the pointer and count describe one slice.
                unsafe { (self.api.compound_create)(children.as_ptr(), PACKED, count, &mut id) }
                    .expect_ok();
                self.adopt(id)
            }
        }
    }

    fn piece(&mut self, piece: &Piece) -> Shape {
        let blank = Shape::default();
        match *piece {
            Piece::Circle { centre, radius } => {
                Shape { kind: SHAPE_CIRCLE, a: centre, radius, ..blank }
            }
            Piece::Capsule { ends: [a, b], radius } => {
                Shape { kind: SHAPE_SEGMENT, a, b, radius, ..blank }
            }
            Piece::Box { min, max } => Shape { kind: SHAPE_BOX, a: min, b: max, ..blank },
            Piece::Polygon(ref outline) => self.polygon(outline),
        }
    }

    fn ground(&mut self, ground: &Ground) -> Option<Shape> {
        match ground {
            Ground::Drum { .. } => None,
            Ground::Slab(piece) => Some(self.piece(piece)),
            Ground::Terrain(outline) => Some(self.polygon(outline)),
            Ground::Tiles { cells, columns, .. } => Some(self.tile_map(cells, *columns as u32)),
        }
    }

    fn tile_map(&mut self, cells: &[Cell], columns: u32) -> Shape {
        let full = self.piece(&Piece::Box { min: Vec2::ZERO, max: Vec2::ONE });
        let [rising, falling] =
            [Vec2::ONE, Vec2::Y].map(|peak| self.polygon(&[Vec2::ZERO, Vec2::X, peak]));
        let palette = [Shape::default(), full, rising, falling].map(|it| PaletteEntry(it, [0; 2]));
        let tiles: Vec<_> = cells.iter().map(|&cell| cell as u16).collect();
        let (count, kinds, mut id) = (tiles.len() as u32, palette.len() as u32, 0);
        let create = self.api.tile_map_create;
        // SAFETY: each pointer and count describe one slice.
        unsafe {
            create(tiles.as_ptr(), count, columns, &Vec2::ONE, palette.as_ptr(), kinds, &mut id)
        }
        .expect_ok();
        self.adopt(id)
    }

    fn polygon(&mut self, outline: &[Vec2]) -> Shape {
        self.adopt(polygon(self.geometry_api, outline, &[]).geometry)
    }

    fn adopt(&mut self, geometry: u64) -> Shape {
        self.geometries.push(geometry);
        Shape { kind: SHAPE_GEOMETRY, geometry, ..Shape::default() }
    }
}

impl Player<Pile> for PileWorld {
    fn play(&mut self, pile: &Pile) -> Duration {
        let (ids, poses, count) =
            (self.bodies.as_ptr(), pile.poses().as_ptr(), pile.poses().len() as u32);
        let (out, capacity) = (self.contacts.as_mut_ptr(), self.contacts.len() as u32);
        // SAFETY: there is an id for every pose, and `out` has room for `capacity` contacts.
        timed_frame(self.jobs, self.world, |run_job| unsafe {
            (self.world_api.bodies_set_poses)(self.world, ids, PACKED, poses, PACKED, count)
                .expect_ok();
            if let Some(api) = self.jobs {
                run_job(&|threads, parts| {
                    (api.world_plan_contacts)(self.world, MARGIN, null(), threads, parts)
                });
            }
            (self.api.world_contacts)(self.world, MARGIN, out, capacity, &mut self.total)
                .expect_ok();
        })
    }

    fn findings(&self) -> Vec<Finding> {
        deepest(self.contacts[..self.total as usize].iter().flat_map(|found| {
            let points = &found.contact.points[..found.contact.point_count as usize];
            points.iter().map(|point| (found.users.map(|user| user as u32), point.depth))
        }))
    }

    fn caller_bytes(&self) -> usize {
        size_of_val(&self.bodies[..]) + size_of_val(&self.contacts[..])
    }
}

impl Drop for PileWorld {
    fn drop(&mut self) {
        // SAFETY: the calls take no pointer.
        unsafe {
            (self.world_api.world_destroy)(self.world).expect_ok();
            for &geometry in &self.geometries {
                (self.geometry_api.geometry_destroy)(geometry).expect_ok();
            }
        }
    }
}

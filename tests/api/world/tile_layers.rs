//! A map whose tiles have layers answers as a plain map of only the tiles that are seen.

use fastrand::Rng;
use graze2d::*;

use crate::support::churn::{contacts_of, events};
use crate::support::generate::{any_shape, lattice_point, lattice_shape, pick, random_point};

const COLUMNS: u32 = 12;
const LAYERS: [u64; 6] = [0, 2, 4, 1 << 63, 2 | 4, 1];

fn palette<'g>(rng: &mut Rng, ramp: &'g Geometry) -> Vec<Tile<'g>> {
    let (full, wire) = (Shape::rectangle([0.0; 2], [2.0; 2]), Shape::segment([0., 1.], [2., 1.]));
    let ramp = Shape::geometry(ramp);
    let solids = [full, full, full, ramp, wire].map(Tile::solid);
    let tiles = solids.into_iter().chain([Tile::one_way(full), Tile::stacked(full)]);
    [Tile::default()].into_iter().chain(tiles.map(|it| it.on_layers(pick(rng, &LAYERS)))).collect()
}

/// A world of a map, a box of ground and a fast visitor.
struct Level {
    world: World,
    map: BodyId,
    visitor: BodyId,
}

impl Level {
    fn new(map: &Shape<'_>, own: u64, visitor: &Shape<'_>, ignore: u64) -> Self {
        let (mut tagged, mut options) = (WorldOptions::default(), BodyOptions::default());
        tagged.tag = 5;
        let mut world = World::with_options(tagged).unwrap();
        // Nothing ignores bit 8.
        (options.flags.ground, options.layers.layers) = (true, 1 << 8);
        world.create_body(&Shape::rectangle([-4.0, 0.0], [0.0, 6.0]), options).unwrap();
        options.layers = Layers { layers: own, ignore: 0 };
        let map = world.create_body(map, options).unwrap();
        (options.flags.ground, options.flags.fast) = (false, true);
        options.layers = Layers { layers: 1 << 8, ignore };
        let visitor = world.create_body(visitor, options).unwrap();
        Self { world, map, visitor }
    }

    /// What the queries that only have a filter give.
    fn queries(&self, seed: u64, filter: QueryFilter) -> Vec<String> {
        let (world, mut rng, mut out) = (&self.world, Rng::with_seed(seed), Vec::new());
        let at = Vec2::splat(9.0) + lattice_point(&mut rng, 10);
        let probe = pick(&mut rng, [lattice_shape, any_shape].as_slice())(&mut rng, at);
        let (probe, motion) = (probe.shape(), lattice_point(&mut rng, 12));
        let (mut matches, mut hits, mut rays) = (Vec::new(), Vec::new(), [None; 12]);
        world.query_shape(&probe, filter, &mut matches).unwrap();
        out.push(format!("{matches:?} {:?}", world.query_point_any(at, filter)));
        world.cast_all(&probe, motion, filter, &mut hits).unwrap();
        out.push(format!("{hits:?} {:?}", world.cast(&probe, motion, filter)));
        let motions = [(); 12].map(|()| lattice_point(&mut rng, 12));
        world.cast_rays(&[at; 12], &motions, filter, &mut rays).unwrap();
        out.push(format!("{rays:?} {:?}", world.cast_ray_any(at, motion, filter)));
        out.push(format!("{:?}", world.query_nearest(&probe, None, filter)));
        let view = FieldOfView::new(at, at - 7.0, at + 7.0);
        let (mut seen, mut drawn) = (Vec::new(), Vec::new());
        world.visible(&view, filter, |it| seen.push(it)).unwrap();
        world.strokes(at - 3.0, at + 3.0, 0.0, filter, |it| drawn.push(it)).unwrap();
        out.extend([format!("{seen:?}"), format!("{drawn:?}")]);
        let (mut options, mut state) = (MoverOptions::with_up([0.0, -1.0]), MoverState::default());
        options.filter = filter;
        let hero = Shape::rectangle([0.0; 2], [1.0; 2]).at(at);
        out.push(format!("{:?}", world.move_shape(&hero, motion, &options, &mut state)));
        out
    }

    /// What the visitor meets in one step. Events have no filter.
    fn visit(&mut self, to: Pose, filter: QueryFilter) -> Vec<String> {
        let (world, mut out, mut matches) = (&mut self.world, Vec::new(), Vec::new());
        let of_visitor = |a, b| a == self.visitor || b == self.visitor;
        world.set_pose(self.visitor, to).unwrap();
        for event in events(world).iter().filter(|it| of_visitor(it.a, it.b)) {
            if filter.ignore == 0 {
                out.push(format!("{event:?} {:?}", world.event_hit(event, event.a)));
            }
        }
        if filter.ignore == 0 {
            let pairs = world.pairs().unwrap().filter(|it| of_visitor(it.a, it.b));
            out.push(format!("{:?}", Vec::from_iter(pairs)));
            world.query_body(self.map, filter, &mut matches).unwrap();
            out.push(format!("{:?}", matches.iter().find(|it| it.body == self.visitor)));
        }
        let near = world.pairs_within(0.5, filter).unwrap().filter(|it| of_visitor(it.a, it.b));
        out.push(format!("{:?}", Vec::from_iter(near)));
        out.push(format!("{:?}", contacts_of(world, 0.25, filter)));
        world.query_body(self.visitor, filter, &mut matches).unwrap();
        out.push(format!("{matches:?}"));
        let (mut options, mut state) = (MoverOptions::with_up([0.0, -1.0]), MoverState::default());
        options.filter = filter;
        out.push(format!("{:?}", world.move_body(self.visitor, [1.0, 3.0], &options, &mut state)));
        out
    }
}

#[test]
fn a_layered_map_answers_as_a_plain_map_of_the_tiles_that_are_seen() {
    let mut rng = Rng::with_seed(160);
    let ramp = Geometry::polygon(&[[0., 2.], [2., 0.], [2., 2.]].map(Vec2::from)).unwrap();
    let mut differing = 0;
    for round in 0..90 {
        let layered = palette(&mut rng, &ramp);
        let own = pick(&mut rng, &[1, 2, 1 << 63]);
        let mut ignored =
            || LAYERS.iter().fold(0, |all, it| all | if rng.u8(..4) == 0 { *it } else { 0 });
        let (by_filter, by_visitor) =
            [(ignored(), 0), (0, ignored()), (ignored(), ignored())][round % 3];
        let plain = Vec::from_iter(layered.iter().map(|tile| tile.on_layers(0)));
        let seen = |tile: u16| {
            let layers =
                Some(layered[usize::from(tile)].layers).filter(|&it| it != 0).unwrap_or(own);
            if layers & !by_filter != 0 && layers & !by_visitor != 0 { tile } else { 0 }
        };
        let common = rng.u16(..3);
        let any_tile = |rng: &mut Rng| if rng.bool() { common } else { rng.u16(..8) };
        let tiles = Vec::from_iter((0..COLUMNS * 9).map(|_| any_tile(&mut rng)));
        let create =
            |tiles: &[u16], palette| Geometry::tile_map(tiles, COLUMNS, [2.0; 2], palette).unwrap();
        let mut maps = [
            create(&tiles, &layered),
            create(&Vec::from_iter(tiles.iter().map(|&it| seen(it))), &plain),
        ];
        let (radius, scale) = pick(&mut rng, &[(0.0, 1.0), (0.0, 1.0), (0.25, 1.0), (0.0, 0.75)]);
        let shape_of = |map| Shape::geometry(map).scaled([scale, 1.0]).rounded(radius);
        let visitor = pick(
            &mut rng,
            &[Shape::circle([0.0; 2], 0.75), Shape::rectangle([0.0; 2], [1.0, 2.0])],
        );
        let firsts = maps.clone();
        let mut levels = [
            Level::new(&shape_of(&firsts[0]), own, &visitor, by_visitor),
            Level::new(&shape_of(&firsts[1]), 1 << 8, &visitor, 0),
        ];
        let filter = QueryFilter::default().ignoring(by_filter);
        for _ in 0..5 {
            let to = Vec2::splat(9.0)
                + if rng.bool() {
                    lattice_point(&mut rng, 10)
                } else {
                    random_point(&mut rng, 10.0)
                };
            let to = Pose::new(to, pick(&mut rng, &[0.0, 0.0, 0.5]));
            let [got, want] = levels.each_mut().map(|level| level.visit(to, filter));
            assert_eq!(got, want, "round {round}");
            if by_visitor == 0 {
                let seed = rng.u64(..);
                let [got, want] = levels.each_ref().map(|level| level.queries(seed, filter));
                got.iter()
                    .zip(&want)
                    .for_each(|(got, want)| assert_eq!(got, want, "round {round}"));
                differing += usize::from(got != levels[0].queries(seed, QueryFilter::default()));
            }
            let edit = TileEdit {
                column: rng.u32(..COLUMNS),
                row: rng.u32(..9),
                tile: any_tile(&mut rng),
            };
            for (side, tile) in [edit.tile, seen(edit.tile)].into_iter().enumerate() {
                maps[side] = maps[side].with_tiles([TileEdit { tile, ..edit }]).unwrap();
                let shape = Shape::geometry(&maps[side]).scaled([scale, 1.0]).rounded(radius);
                levels[side].world.set_shape(levels[side].map, &shape).unwrap();
            }
        }
    }
    assert!(differing > 60, "{differing}");
}

#[test]
fn a_body_keeps_its_own_layers_through_changes_of_shape_and_a_restore() {
    let full = Tile::solid(Shape::rectangle([0.0; 2], [1.0; 2]));
    let map = Geometry::tile_map(&[0, 1], 2, [1.0; 2], &[full, full.on_layers(4)]).unwrap();
    let mut world = World::new().unwrap();
    let body = world.create_body(&Shape::geometry(&map), BodyOptions::default()).unwrap();
    let first_seen = |world: &World, layers: u64| {
        let filter = QueryFilter::default().ignoring(!layers);
        world.cast_ray([-1.0, 0.5], [4.0, 0.0], filter).unwrap().map(|found| found.hit.point.x)
    };
    let all_seen = |world: &World| [1, 2, 4].map(|layers| first_seen(world, layers));
    let saved = world.try_clone().unwrap();
    assert_eq!(all_seen(&world), [Some(0.0), None, Some(1.0)]);
    world.set_layers(body, Layers { layers: 2, ignore: 8 }).unwrap();
    assert_eq!(all_seen(&world), [None, Some(0.0), Some(1.0)]);
    assert_eq!(world.layers(body), Ok(Layers { layers: 2, ignore: 8 }));
    world.set_shape(body, &Shape::rectangle([0.0; 2], [2.0, 1.0])).unwrap();
    assert_eq!(all_seen(&world), [None, Some(0.0), None]);
    world.restore(&saved).unwrap();
    assert_eq!(all_seen(&world), [Some(0.0), None, Some(1.0)]);
    assert_eq!(
        (world.layers(body).unwrap().layers, world.shape(body).unwrap().area()),
        (1, Ok(2.0))
    );
}

#[test]
fn a_palette_has_at_most_32_sets_of_layers() {
    let full = Tile::solid(Shape::rectangle([0.0; 2], [1.0; 2]));
    let mut palette = Vec::from_iter((0..64).map(|entry| full.on_layers(1 << (63 - entry % 32))));
    let map = Geometry::tile_map(&Vec::from_iter(0..32), 32, [1.0; 2], &palette).unwrap();
    let mut world = World::new().unwrap();
    world.create_body(&Shape::geometry(&map), BodyOptions::default()).unwrap();
    for class in 0..32 {
        let filter = QueryFilter::default().ignoring(!(1 << (63 - class)));
        let found = world.cast_ray([-1.0, 0.5], [64.0, 0.0], filter).unwrap();
        assert_eq!(found.unwrap().hit.part, class);
    }
    palette.push(full);
    let error = Geometry::tile_map(&[0], 1, [1.0; 2], &palette).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit && error.to_string().contains("layers[64]"),
        "{error}"
    );
}

//! The relation of a small shape to the full tiles of a map, row by row. Each run of full cells is a box,
//! so no edges need be worked out, and resting flush costs little more than overlapping.

use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::relation::Relation;
use crate::shape::{Core, Placed};

/// None unless `map` is a tile map that has only full and empty cells near `shape`.
#[inline(never)]
pub(super) fn relate_by_rows(
    shape: &Placed<'_>,
    map: &Placed<'_>,
    relate: fn(&Placed<'_>, &Placed<'_>) -> Relation,
) -> Option<Relation> {
    // A part of no width could lie inside the solid, and yet only touch the rows on both its sides.
    let has_width = shape.radius > 0.0
        || match shape.core {
            Core::Box(..) => true,
            core => core
                .content()?
                .outline()
                .is_some_and(|it| it.winding.is_some() && it.has_area && !it.has_thin_edges),
        };
    let tiles = map.tiles().filter(|_| has_width && !map.placement.is_scaled())?;
    let seen = shape.placement.seen_from(&map.placement);
    let offset = (shape.placement.position - map.placement.position).abs().element_sum();
    let (local, reach) = (shape.scaled_bounds(), shape.radius + map.radius);
    let near = seen.bounds(local, reach + kernel_error(offset + 2.0 * local.magnitude() + reach));
    let mut relation = Relation::Apart;
    for Aabb { min, max } in tiles.full_runs(near)? {
        let run = Placed { core: Core::Box(min, max), ..*map };
        relation = relation.max(relate(shape, &run));
        if relation == Relation::Overlapping {
            break;
        }
    }
    Some(relation)
}

//! Which cells of a tile map, or which children of a compound, a shape meets.

use super::relate::relate_viewed;
use crate::error::Result;
use crate::math::relation::Relation;
use crate::shape::{PartSearch, Placed, Shape, ShapeView};

/// A cell or a child that a shape meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartMatch {
    /// A cell as row × columns + column, or the index of a child.
    pub part: u32,
    /// Touching or overlapping.
    pub relation: Relation,
}

/// Calls `found` for each cell of the tile map `b`, or each child of the compound `b`, that `a` meets, in
/// rising order. Any other kind of shape is one part, numbered 0.
///
/// Each part is taken whole and alone, with the radius of `b`, so buried ones count too. The relations are
/// exact. Only the first call on a compound allocates.
///
/// ```
/// use graze2d::{Geometry, Shape, relate_parts};
///
/// let map = Geometry::tile_map(&[0, 0, 0, 1, 1, 1], 3, [16.0, 16.0], &[])?;
/// let (feet, mut cells) = (Shape::rectangle([12.0, 0.0], [20.0, 16.0]), Vec::new());
/// relate_parts(&feet, &Shape::geometry(&map), |found| cells.push(found.part))?;
/// assert_eq!(cells, [3, 4]);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn relate_parts(a: &Shape<'_>, b: &Shape<'_>, mut found: impl FnMut(PartMatch)) -> Result<()> {
    let (a, b) = Placed::pair(["a", "b"], a, b)?;
    let view = ShapeView::new(&a, b.placement.position);
    let mut search = PartSearch {
        whole: &b,
        relate: &|part| relate_viewed(&view, part),
        found: &mut |part, relation| found(PartMatch { part, relation }),
    };
    search.run(&view)
}

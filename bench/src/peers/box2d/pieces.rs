//! A pile's convex pieces and chains as Box2D's shapes, and the manifold of any two.

use boxdd_sys::ffi::*;

use super::shapes::{Transform, hull};
use super::{plain, vector};
use crate::scenes::pile::{Ground, Piece};
use crate::scenes::{Aabb, Vec2};

#[derive(Clone, Copy)]
pub enum Primitive {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
    Link(b2ChainSegment),
}

impl Primitive {
    pub fn new(piece: &Piece) -> Self {
        match *piece {
            Piece::Circle { centre, radius } => {
                Self::Circle(b2Circle { center: vector(centre), radius })
            }
            Piece::Capsule { ends: [a, b], radius } => {
                Self::Capsule(b2Capsule { center1: vector(a), center2: vector(b), radius })
            }
            Piece::Box { min, max } => {
                Self::Polygon(hull(&[min, min.with_x(max.x), max, min.with_y(max.y)]))
            }
            Piece::Polygon(ref outline) => Self::Polygon(hull(outline)),
        }
    }

    pub fn of_ground(ground: &Ground) -> Vec<Self> {
        match ground {
            Ground::Drum { .. } => Vec::new(),
            Ground::Slab(piece) => vec![Self::new(piece)],
            Ground::Terrain(outline) | Ground::Tiles { outline, .. } => {
                let link = |i: usize| {
                    let [ghost1, point1, point2, ghost2] =
                        [0, 1, 2, 3].map(|k| vector(outline[(i + k) % outline.len()]));
                    let segment = b2Segment { point1, point2 };
                    Self::Link(b2ChainSegment { ghost1, segment, ghost2, chainId: -1 })
                };
                (0..outline.len()).map(link).collect()
            }
        }
    }

    /// Of two shapes, Box2D takes the one of higher rank first.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Circle(_) => 0,
            Self::Capsule(_) => 1,
            Self::Polygon(_) => 2,
            Self::Link(_) => 3,
        }
    }

    /// As Box2D's own functions would give, but inlined.
    pub fn bounds(&self, at: Transform) -> Aabb {
        let around = |points: &[b2Vec2], radius| {
            let placed = |&point| turn(at, point) + plain(at.p);
            Aabb::around(points.iter().map(placed)).grown(radius)
        };
        match self {
            Self::Circle(circle) => around(&[circle.center], circle.radius),
            Self::Capsule(capsule) => around(&[capsule.center1, capsule.center2], capsule.radius),
            Self::Polygon(polygon) => around(&polygon.vertices[..polygon.count as usize], 0.0),
            Self::Link(link) => around(&[link.segment.point1, link.segment.point2], 0.0),
        }
    }

    /// The manifold with a shape of no higher rank, which stands `at` as seen from this one.
    pub fn collide(
        &self,
        other: &Self,
        at: Transform,
        cache: &mut b2SimplexCache,
    ) -> b2LocalManifold {
        use Primitive::*;
        // SAFETY: the pointers come from references.
        unsafe {
            match (self, other) {
                (Circle(a), Circle(b)) => b2CollideCircles(a, b, at),
                (Capsule(a), Circle(b)) => b2CollideCapsuleAndCircle(a, b, at),
                (Capsule(a), Capsule(b)) => b2CollideCapsules(a, b, at),
                (Polygon(a), Circle(b)) => b2CollidePolygonAndCircle(a, b, at),
                (Polygon(a), Capsule(b)) => b2CollidePolygonAndCapsule(a, b, at),
                (Polygon(a), Polygon(b)) => b2CollidePolygons(a, b, at),
                (Link(a), Circle(b)) => b2CollideChainSegmentAndCircle(a, b, at),
                (Link(a), Capsule(b)) => b2CollideChainSegmentAndCapsule(a, b, at, cache),
                (Link(a), Polygon(b)) => b2CollideChainSegmentAndPolygon(a, b, at, cache),
                _ => unreachable!("the shapes are out of rank"),
            }
        }
    }
}

pub fn turn(at: Transform, vector: b2Vec2) -> Vec2 {
    Vec2::new(at.q.c, at.q.s).rotate(plain(vector))
}

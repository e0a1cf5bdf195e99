//! graze2d on pixel-perfect masks.

use super::abi::{APART, GeometryApi, MaskApi, RelateApi, Sprite};
use super::shapes::Polygons;
use super::{Library, MissingExport, NAME};
use crate::harness::{Duellist, Entrant};
use crate::scenes::duels::{Duel, Duels};
use crate::scenes::{Form, Outline, Vec2, sprites};

#[derive(Clone, Copy)]
pub struct MaskMaker(MaskApi, GeometryApi);

impl MaskMaker {
    pub fn load(library: Library) -> Result<Self, MissingExport> {
        Ok(Self(MaskApi::load(library)?, GeometryApi::load(library)?))
    }

    /// A square mask of each outline, with its origin in the middle.
    pub fn draw(self, outlines: &[Outline], side: usize) -> Polygons {
        let sprite = Sprite {
            size: size_of::<Sprite>() as u32,
            sides: [side as u32; 2],
            origin: Vec2::splat(side as f32 / 2.0),
            ..Sprite::default()
        };
        let create = |outline| {
            let (bytes, mut mask) = (sprites::draw(outline, side).into_flattened(), 0);
            // SAFETY: the pointer and count describe one slice.
            unsafe { (self.0.mask_create)(bytes.as_ptr(), bytes.len() as u32, &sprite, &mut mask) }
                .expect_ok();
            mask
        };
        Polygons::adopt(self.1, outlines.iter().map(create).collect())
    }
}

pub fn relate(library: Library, side: usize) -> Result<Entrant<Duels>, MissingExport> {
    let (maker, RelateApi { relate }) = (MaskMaker::load(library)?, RelateApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |duels: &Duels, _| {
        let masks = maker.draw(&duels.outlines, side);
        Duellist::new(move |duel: &Duel| {
            let shape = |i: usize| {
                masks.shape(Form::Polygon { outline: duel.forms[i] as u32 }, duel.poses[i])
            };
            let mut relation = APART;
            // SAFETY: the pointers come from references.
            unsafe { relate(&shape(0), &shape(1), &mut relation) }.expect_ok();
            (relation != APART).then_some(0.0)
        })
    }))
}

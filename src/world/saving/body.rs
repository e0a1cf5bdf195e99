//! One body as bytes.

use crate::error::{Result, error};
use crate::math::encoding::{Decoder, Encoder};
use crate::math::pose::Pose;
use crate::shape::{Core, Geometry, Shape};
use crate::world::bodies::ids::Ids;
use crate::world::options::{BodyFlags, BodyOptions, Layers};
use crate::world::state::record::BodyRecord;

// The kinds of shape.
const CIRCLE: u8 = 1;
const SEGMENT: u8 = 2;
const BOX: u8 = 3;
const GEOMETRY: u8 = 4;
const SCALED: u8 = 5;

/// If the body has a geometry, its number is the next of `numbers`.
pub(super) fn write_body(
    record: &BodyRecord<'_>,
    numbers: &mut dyn Iterator<Item = u32>,
    out: &mut Encoder,
) {
    let &BodyRecord { id, shape: Shape { core, radius, pose }, options, teleports, sweep_start } =
        record;
    let BodyOptions { user, layers: Layers { layers, ignore }, disabled, flags, group } = options;
    let BodyFlags { one_way, fast, ground } = flags;
    [id.to_bits(), user, layers, ignore, group].into_iter().for_each(|word| out.u64(word));
    out.u32(teleports);
    out.flags(&[disabled, one_way, fast, ground, pose.mirror]);
    out.point(pose.position);
    out.number(pose.angle);
    out.number(radius);
    let (kind, points): (u8, &[_]) = match core {
        Core::Point(centre) => (CIRCLE, &[centre]),
        Core::Segment(a, b) => (SEGMENT, &[a, b]),
        Core::Box(a, b) => (BOX, &[a, b]),
        Core::Geometry(_) => (GEOMETRY, &[]),
        Core::Scaled(_, scale) => (SCALED, &[scale]),
    };
    out.u8(kind);
    if kind >= GEOMETRY {
        out.u32(numbers.next().unwrap_or_default());
    }
    points.iter().for_each(|&point| out.point(point));
    if let Some((position, angle)) = sweep_start {
        out.point(position);
        out.number(angle);
    }
}

pub(super) fn read_body<'g>(
    ids: &Ids,
    geometries: &'g [Geometry],
    input: &mut Decoder<'_>,
) -> Result<BodyRecord<'g>> {
    let (id, user) = (ids.read(input)?, input.u64()?);
    let layers = Layers { layers: input.u64()?, ignore: input.u64()? };
    let (group, teleports) = (input.u64()?, input.u32()?);
    let [disabled, one_way, fast, ground, mirror] = input.flags()?;
    let pose = Pose { position: input.point()?, angle: input.number()?, mirror };
    let radius = input.number()?;
    let geometry = |number: u32| {
        geometries
            .get(number as usize)
            .ok_or_else(|| error!(Argument, "there is no geometry {number}"))
    };
    let core = match input.u8()? {
        CIRCLE => Core::Point(input.point()?),
        SEGMENT => Core::Segment(input.point()?, input.point()?),
        BOX => Core::Box(input.point()?, input.point()?),
        GEOMETRY => Core::Geometry(geometry(input.u32()?)?),
        SCALED => Core::Scaled(geometry(input.u32()?)?, input.point()?),
        kind => return Err(error!(Argument, "a shape is of the unknown kind {kind}")),
    };
    let sweep_start =
        if fast && !disabled { Some((input.point()?, input.number()?)) } else { None };
    let options =
        BodyOptions { user, layers, disabled, flags: BodyFlags { one_way, fast, ground }, group };
    Ok(BodyRecord { id, shape: Shape { core, radius, pose }, options, teleports, sweep_start })
}

//! Compounds and tile maps through the C API.

use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::c_api::{CShape, assert_refused};
use crate::support::{Form, Specimen};

/// The size of a tile.
const SIZE: Vec2 = Vec2::new(2.0, 4.0);

#[test]
fn compounds_are_made_and_scaled_from_c() {
    let triangle = CShape::new(&Specimen::new(Form::polygon(&[&[[0, 0], [1, 0], [0, 1]]])));
    let children = [(triangle.0, 7u64), (Shape::circle([4.0, 0.0], 1.0).into(), 7)];
    let (stride, mut compound, mut copy, mut gap) =
        (size_of_val(&children[0]) as u32, 0, 0, graze_gap::default());
    let first =
        unsafe { children.as_ptr().byte_add(std::mem::offset_of!((graze_shape, u64), 0)).cast() };
    let twice = graze_transform {
        x_axis: (Vec2::X * 2.0).into(),
        y_axis: (Vec2::Y * 2.0).into(),
        ..Default::default()
    };
    unsafe {
        assert_eq!(graze_compound_create(first, stride, 2, &mut compound), GRAZE_OK);
        drop(triangle);
        assert_refused(
            graze_compound_create(first, stride, 2, &mut copy),
            GRAZE_ERROR_HANDLE,
            "children[0].geometry is",
        );
        assert_eq!(graze_geometry_transform(compound, &twice, &mut copy), GRAZE_OK);
        let shape =
            graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry: copy, ..Default::default() };
        assert_eq!(graze_distance(&Shape::point([3.0, 0.0]).into(), &shape, &mut gap), GRAZE_OK);
    }
    assert_eq!(gap.distance, 1.0);
    assert_eq!([compound, copy].map(|id| graze_geometry_destroy(id)), [GRAZE_OK; 2]);
}

#[test]
fn maps_are_made_and_edited_from_c() {
    let half = graze_tile {
        shape: Shape::rectangle([0.0, 2.0], SIZE).into(),
        flags: GRAZE_TILE_ONE_WAY,
        reserved: 0,
    };
    let mut palette = [graze_tile::default(), half];
    let (mut map, mut edited, mut tile, mut hit) = (0, 0, 9, graze_hit::default());
    let create = |palette: &[graze_tile], out| unsafe {
        graze_tile_map_create([0, 0, 1, 0].as_ptr(), 4, 2, &SIZE.into(), palette.as_ptr(), 2, out)
    };
    unsafe {
        assert_eq!(create(&palette, &raw mut map), GRAZE_OK);
        assert_eq!(
            graze_tile_map_edit(
                map,
                &graze_tile_edit { column: 1, row: 1, tile: 1, reserved: 0 },
                1,
                &mut edited
            ),
            GRAZE_OK
        );
        assert_eq!((graze_tile_map_get(map, 1, 1, &mut tile), tile), (GRAZE_OK, 0));
        assert_refused(
            graze_tile_map_get(map, 2, 0, &mut tile),
            GRAZE_ERROR_ARGUMENT,
            "column is 2",
        );
        assert_eq!(graze_geometry_destroy(map), GRAZE_OK);
        let target =
            graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry: edited, ..Default::default() };
        assert_eq!(
            graze_cast_ray(
                &Vec2::new(3.0, 0.0).into(),
                &Vec2::new(0.0, 8.0).into(),
                &target,
                &mut hit
            ),
            GRAZE_OK
        );
        assert_eq!((hit.fraction, hit.part), (0.75, 3));
        assert_eq!(graze_geometry_destroy(edited), GRAZE_OK);
        palette[1].flags = 1 << 20;
        assert_refused(
            create(&palette, &raw mut map),
            GRAZE_ERROR_ARGUMENT,
            "palette[1].flags has unknown bits",
        );
    }
}

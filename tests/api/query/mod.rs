//! Queries of one or two shapes.

mod cast;
mod cast_normals;
mod combine;
mod concave_contacts;
mod contact_solver;
mod contacts;
mod contains;
mod craters;
mod debug_draw;
mod distance;
mod flush;
mod impact_ties;
mod line_intersection;
mod line_passages;
mod long_rays;
mod memory;
mod outline_crossings;
mod outside_cases;
mod parts;
mod push_out;
mod push_out_pieces;
mod relate;
mod rings;
mod safe_side;
mod segment_crossings;
mod time_of_impact;

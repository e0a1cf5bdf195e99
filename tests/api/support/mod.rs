//! What the tests share: generators of shapes, exact oracles and brute-force models.

pub mod answers;
pub mod assembly;
pub mod c_api;
pub mod cases;
pub mod churn;
pub mod enclosure;
pub mod equivalence;
pub mod generate;
pub mod heap;
pub mod hero;
pub mod images;
pub mod lines;
pub mod methods;
pub mod motions;
pub mod oracle;
pub mod pair_model;
pub mod query_model;
pub mod real;
pub mod rings;
pub mod sampled;
pub mod scenes;
pub mod solver;
pub mod specimen;

pub use specimen::{Form, Specimen};

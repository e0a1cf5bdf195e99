//! graze2d as a C program sees it: the shared library, called only through its exports.

pub mod abi;
pub mod bullets;
pub mod calls;
pub mod carve;
pub mod duels;
pub mod jobs;
pub mod masks;
pub mod mover;
pub mod piles;
pub mod shapes;
pub mod views;
pub mod world;
pub mod worlds;

use std::path::Path;

pub const NAME: &str = "graze2d";

#[derive(Clone, Copy)]
pub struct MissingExport(pub &'static str);

/// The constants that go into the options of worlds and polygons.
#[derive(Clone, Copy, Default)]
pub struct Methods {
    pub pairs: u32,
    /// A method and a volume.
    pub polygon: [u32; 2],
}

/// Stays loaded until the program ends, so that its functions are plain pointers.
#[derive(Clone, Copy)]
pub struct Library(&'static libloading::Library, Methods);

impl Library {
    pub fn open(path: &Path) -> Result<Self, libloading::Error> {
        // SAFETY: graze2d runs no code when it is loaded.
        let library = unsafe { libloading::Library::new(path) }?;
        Ok(Self(Box::leak(Box::new(library)), Methods::default()))
    }

    pub fn using(self, methods: Methods) -> Self {
        Self(self.0, methods)
    }

    /// # Safety
    /// `F` is the type of the export.
    unsafe fn export<F: Copy>(self, name: &'static str) -> Result<F, MissingExport> {
        // SAFETY: the caller vouches for the type.
        let symbol = unsafe { self.0.get::<F>(name.as_bytes()) };
        symbol.map(|function| *function).map_err(|_| MissingExport(name))
    }
}

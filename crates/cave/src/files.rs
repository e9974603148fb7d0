//! Fields as NumPy `.npy` files, and meshes as binary glTF or PLY.

mod glb;
mod npy;
mod ply;
mod replace;
mod weld;

use std::{
    io,
    path::{Path, PathBuf},
};

use glam::IVec3;

use crate::{
    Grid,
    mesh::{ChunkMesh, Mesh},
};
use replace::replace;

/// The most cells that a field file may hold: 2 GiB as `f32`.
pub const MOST_CELLS: u64 = 1 << 29;
/// The most cells along one axis of a field file.
pub const LONGEST_AXIS: u64 = 1 << 14;

/// Why a file could not be read or written, in one line that names it.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {fault}", path.display())]
pub struct FileError {
    verb: &'static str,
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// What can be wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a NumPy .npy file")]
    NotNpy,
    #[error("it is a zip or .npz archive; save one array with numpy.save")]
    Archive,
    #[error("its .npy header is damaged, or of a version after 3")]
    Header,
    #[error("its .npy header describes more than a plain array of numbers")]
    Intricate,
    #[error("it is truncated: it ends before its last cell")]
    Truncated,
    #[error("its dtype is {0}, and a field must be float32, float64, bool or uint8")]
    Dtype(String),
    #[error("a field needs 3 axes (x, y, z), and this array has {0}")]
    Axes(usize),
    #[error("its shape {0:?} has an empty axis")]
    Empty([u64; 3]),
    #[error(
        "its shape {0:?} is too large: the limits are {MOST_CELLS} cells, and {LONGEST_AXIS} along an axis"
    )]
    TooLarge([u64; 3]),
    #[error("it holds a NaN at {0:?}")]
    Nan([u32; 3]),
    #[error("it holds a value at {0:?} that is infinite, or too large for float32")]
    Infinite([u32; 3]),
    #[error("a mesh file's name must end in .glb or .ply")]
    MeshExtension,
    #[error("the mesh is over the 4 GiB that a .glb can hold; write a .ply")]
    GlbTooLarge,
    #[error("the mesh has coordinates too large for float32")]
    Unbounded,
}

impl Fault {
    fn at(self, verb: &'static str, path: &Path) -> FileError {
        FileError {
            verb,
            path: path.to_owned(),
            fault: self,
        }
    }
}

/// Reads a field: three axes of float32, float64, bool or uint8 (255 is 1), in C or Fortran order
/// and either byte order. Finite values outside 0 to 1 are kept as they are.
pub fn read_npy(path: &Path) -> Result<Grid<f32>, FileError> {
    npy::read(path).map_err(|fault| fault.at("read", path))
}

/// Writes a field as float32 in C order. Like every writer here, it leaves an existing file as it
/// was if it fails.
pub fn write_npy(path: &Path, grid: &Grid<f32>) -> Result<(), FileError> {
    replace(path, |out| Ok(npy::write(out, grid)?)).map_err(|fault| fault.at("write", path))
}

/// Checks that `path` names a mesh format, so that a command can refuse it before doing any work.
pub fn check_mesh_path(path: &Path) -> Result<(), FileError> {
    let format = Format::of(path).map_err(|fault| fault.at("write", path));
    format.map(drop)
}

/// Writes positions, normals and triangles in the format that the extension names.
pub fn write_mesh(path: &Path, mesh: &Mesh) -> Result<(), FileError> {
    write_colored(path, mesh, &[]).map_err(|fault| fault.at("write", path))
}

/// Welds a field's chunks into one closed mesh, and writes it with vertex colours.
pub fn write_cave_mesh(path: &Path, chunks: &[(IVec3, ChunkMesh)]) -> Result<(), FileError> {
    let (mesh, colors) = weld::weld(chunks);
    write_colored(path, &mesh, &colors).map_err(|fault| fault.at("write", path))
}

/// `colors` are in linear RGB: one for each vertex, or none.
fn write_colored(path: &Path, mesh: &Mesh, colors: &[[f32; 3]]) -> Result<(), Fault> {
    let format = Format::of(path)?;
    if !mesh.positions.as_flattened().iter().all(|x| x.is_finite()) {
        return Err(Fault::Unbounded);
    }
    replace(path, |out| match format {
        Format::Glb => glb::write(out, mesh, colors),
        Format::Ply => Ok(ply::write(out, mesh, colors)?),
    })
}

enum Format {
    Glb,
    Ply,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Fault> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("glb") => Ok(Self::Glb),
            Some("ply") => Ok(Self::Ply),
            _ => Err(Fault::MeshExtension),
        }
    }
}

/// Writes 32-bit values, least significant byte first.
fn write_words(out: &mut impl io::Write, words: impl IntoIterator<Item = u32>) -> io::Result<()> {
    let mut words = words.into_iter();
    words.try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

fn write_floats(out: &mut impl io::Write, floats: &[f32]) -> io::Result<()> {
    write_words(out, floats.iter().map(|float| float.to_bits()))
}

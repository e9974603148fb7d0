//! NumPy's `.npy` format, as far as fields use it.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Write},
    path::Path,
};

use glam::{UVec3, Vec3Swizzles};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriterBuilder};

use super::{Fault, LONGEST_AXIS, MOST_CELLS, write_floats};
use crate::Grid;

const MAGIC: &[u8] = b"\x93NUMPY";
const ZIP_MAGIC: &[u8] = b"PK";
/// NumPy's own reader stops at this length too.
const LONGEST_HEADER: u32 = 10_000;
/// A plain array's header has two. Parsing takes time that doubles with each one that is nested.
const MOST_BRACKETS: usize = 8;
const BLOCK_CELLS: usize = 1 << 14;

pub fn read(path: &Path) -> Result<Grid<f32>, Fault> {
    let mut file = BufReader::new(File::open(path)?);
    let header = read_header(&mut file)?;
    let size = size_of_field(header.shape())?;
    let count = size.element_product() as usize;
    let cells = read_cells(&mut file, &header.dtype(), count)?;
    let grid = match header.order() {
        Order::C => Grid::from_vec(size, cells),
        Order::Fortran => transposed(&Grid::from_vec(size.zyx(), cells)),
    };
    check_finite(&grid)?;
    Ok(grid)
}

pub fn write(out: &mut impl Write, grid: &Grid<f32>) -> io::Result<()> {
    let dtype = DType::Plain("<f4".parse().expect("this is NumPy's name for float32"));
    npyz::WriteOptions::new_header_only()
        .dtype(dtype)
        .shape(&grid.size().as_u64vec3().to_array())
        .writer(&mut *out)
        .write_header_only()?;
    write_floats(out, grid.as_slice())
}

/// Looks at the start itself, since `npyz` would allocate whatever length a header claimed.
fn read_header(file: &mut impl Read) -> Result<NpyHeader, Fault> {
    let mut start = Vec::new();
    file.take(12).read_to_end(&mut start)?;
    if start.starts_with(ZIP_MAGIC) {
        return Err(Fault::Archive);
    }
    let length = match *start.strip_prefix(MAGIC).ok_or(Fault::NotNpy)? {
        [1, _, a, b, _, _] => u32::from_le_bytes([a, b, 0, 0]),
        [_, _, a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => return Err(Fault::Truncated),
    };
    if length > LONGEST_HEADER {
        return Err(Fault::Header);
    }
    // The header starts at byte 10 in version 1, and at 12 in the later ones.
    let unread = length.saturating_sub(if start[MAGIC.len()] == 1 { 2 } else { 0 });
    file.take(unread.into()).read_to_end(&mut start)?;
    let text = start.iter().skip(10);
    if text.filter(|byte| b"([{".contains(byte)).count() > MOST_BRACKETS {
        return Err(Fault::Intricate);
    }
    NpyHeader::from_reader(&start[..]).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => Fault::Header,
        _ => cut_short(error),
    })
}

fn size_of_field(shape: &[u64]) -> Result<UVec3, Fault> {
    let shape: [u64; 3] = shape.try_into().map_err(|_| Fault::Axes(shape.len()))?;
    if shape.contains(&0) {
        Err(Fault::Empty(shape))
    } else if shape.iter().any(|&axis| axis > LONGEST_AXIS)
        || shape.iter().product::<u64>() > MOST_CELLS
    {
        Err(Fault::TooLarge(shape))
    } else {
        Ok(shape.map(|axis| axis as u32).into())
    }
}

fn read_cells(file: &mut impl Read, dtype: &DType, count: usize) -> Result<Vec<f32>, Fault> {
    let DType::Plain(kind) = dtype else {
        return Err(Fault::Dtype("a record".into()));
    };
    let big_endian = kind.endianness() == Endianness::Big;
    let bits = 8 * kind.size_field().min(u32::MAX.into());
    let refuse = |name: &str| Err(Fault::Dtype(format!("{name}{bits}")));
    match (kind.type_char(), bits, big_endian) {
        (TypeChar::Float, 32, false) => decode(file, count, f32::from_le_bytes),
        (TypeChar::Float, 32, true) => decode(file, count, f32::from_be_bytes),
        (TypeChar::Float, 64, false) => decode(file, count, |b| f64::from_le_bytes(b) as f32),
        (TypeChar::Float, 64, true) => decode(file, count, |b| f64::from_be_bytes(b) as f32),
        (TypeChar::Bool, ..) => decode(file, count, |[byte]| f32::from(byte != 0)),
        (TypeChar::Uint, 8, _) => decode(file, count, |[byte]| f32::from(byte) / 255.0),
        (TypeChar::Float, ..) => refuse("float"),
        (TypeChar::Uint, ..) => refuse("uint"),
        (TypeChar::Int, ..) => refuse("int"),
        (TypeChar::Complex, ..) => refuse("complex"),
        (TypeChar::Object, ..) => Err(Fault::Dtype("object".into())),
        _ => Err(Fault::Dtype(dtype.descr())),
    }
}

/// Takes memory only as cells arrive, so a short file that claims to be huge costs nothing.
fn decode<const BYTES: usize>(
    file: &mut impl Read,
    count: usize,
    cell: impl Fn([u8; BYTES]) -> f32,
) -> Result<Vec<f32>, Fault> {
    let mut cells = Vec::new();
    let mut block = vec![[0; BYTES]; BLOCK_CELLS];
    while cells.len() < count {
        block.truncate(count - cells.len());
        file.read_exact(block.as_flattened_mut())
            .map_err(cut_short)?;
        cells.try_reserve(block.len()).map_err(io::Error::from)?;
        cells.extend(block.iter().copied().map(&cell));
    }
    Ok(cells)
}

fn cut_short(error: io::Error) -> Fault {
    match error.kind() {
        ErrorKind::UnexpectedEof => Fault::Truncated,
        _ => error.into(),
    }
}

/// Swaps x and z, in strips narrow enough that the lines being read stay in the cache.
fn transposed(grid: &Grid<f32>) -> Grid<f32> {
    const STRIP: usize = 16;
    let size = grid.size().zyx();
    let mut swapped = Grid::new(size, 0.0);
    for y in 0..size.y {
        for strip in (0..size.z).step_by(STRIP) {
            for x in 0..size.x {
                for z in (strip..size.z).take(STRIP) {
                    swapped[UVec3::new(x, y, z)] = grid[UVec3::new(z, y, x)];
                }
            }
        }
    }
    swapped
}

fn check_finite(grid: &Grid<f32>) -> Result<(), Fault> {
    let cells = grid.as_slice();
    let Some(index) = cells.iter().position(|value| !value.is_finite()) else {
        return Ok(());
    };
    let (size, at) = (grid.size(), index as u32);
    let cell = [at / size.z / size.y, at / size.z % size.y, at % size.z];
    Err(if cells[index].is_nan() {
        Fault::Nan(cell)
    } else {
        Fault::Infinite(cell)
    })
}

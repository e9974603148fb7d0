//! The bytes of a save: a header, and then compressed sections that each have a checksum.

use std::io::{self, Write};

use crate::{Damage, Error};

/// The format that is written, and the newest that is read.
pub const VERSION: u32 = 1;
/// The most bytes in a file, and in all its sections once they are unpacked.
pub const LARGEST: usize = 64 << 20;

const MAGIC: &[u8; 8] = b"UNDRHUSH";
/// Closes the file, so that one that is cut between two sections is known to be.
const END: Tag = *b"END ";

/// Names a section.
pub type Tag = [u8; 4];

/// One part of a save, framed and ready to be written any number of times.
#[derive(Clone)]
pub struct Section(Vec<u8>);

impl Section {
    pub fn new(tag: Tag, bytes: &[u8]) -> Self {
        let packed = lz4_flex::block::compress(bytes);
        let lengths = [bytes.len(), packed.len()].map(|length| (length as u32).to_le_bytes());
        let mut framed = [&tag, lengths.as_flattened(), &packed].concat();
        framed.extend(blake3::hash(&framed).as_bytes());
        Self(framed)
    }
}

/// These 16 bytes keep their meaning in every version. Their own checksum tells a newer save from
/// one whose version is damaged.
fn header(version: u32) -> Vec<u8> {
    let mut header = [&MAGIC[..], &version.to_le_bytes()].concat();
    header.extend(&blake3::hash(&header).as_bytes()[..4]);
    header
}

pub(crate) fn write(out: &mut impl Write, sections: &[&Section]) -> io::Result<()> {
    out.write_all(&header(VERSION))?;
    let end = Section::new(END, &[]);
    let mut all = sections.iter().copied().chain([&end]);
    all.try_for_each(|section| out.write_all(&section.0))
}

/// The sections of a save whose checksums all match.
pub struct Contents<'a> {
    /// Each with its unpacked length.
    sections: Vec<(Tag, usize, &'a [u8])>,
}

impl<'a> Contents<'a> {
    pub(crate) fn of(file: &'a [u8]) -> Result<Self, Error> {
        let mut rest = after_header(file)?;
        if file.len() > LARGEST {
            return Err(Damage::TooLarge.into());
        }
        let (mut sections, mut room) = (Vec::new(), LARGEST);
        loop {
            let start = rest;
            let tag = take(&mut rest)?;
            let (length, packed_length) = (number(&mut rest)?, number(&mut rest)?);
            let packed = rest.split_off(..packed_length as usize);
            let packed = packed.ok_or(Damage::Truncated)?;
            if blake3::hash(&start[..start.len() - rest.len()]) != take::<32>(&mut rest)? {
                return Err(Damage::Checksum.into());
            }
            if tag == END {
                return Ok(Self { sections });
            }
            room = room.checked_sub(length as usize).ok_or(Damage::TooLarge)?;
            sections.push((tag, length as usize, packed));
        }
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.sections.iter().any(|(other, ..)| *other == tag)
    }

    /// Unpacks a section, and gives it to `decode`.
    ///
    /// # Errors
    /// If there is no such section, or `decode` refuses it.
    pub fn read<T, E: ToString>(
        &self,
        tag: Tag,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T, Damage> {
        let fault = |cause: String| Damage::Contents(format!("{}: {cause}", tag.escape_ascii()));
        let section = self.sections.iter().find(|(other, ..)| *other == tag);
        let &(_, length, packed) = section.ok_or_else(|| fault("it is missing".into()))?;
        let bytes = lz4_flex::block::decompress(packed, length);
        decode(&bytes.map_err(|cause| fault(cause.to_string()))?)
            .map_err(|cause| fault(cause.to_string()))
    }
}

fn after_header(file: &[u8]) -> Result<&[u8], Error> {
    let mut rest = file;
    if take(&mut rest)? != *MAGIC {
        return Err(Damage::Magic.into());
    }
    let version = number(&mut rest)?;
    take::<4>(&mut rest)?;
    if !file.starts_with(&header(version)) {
        Err(Damage::Checksum.into())
    } else if version > VERSION {
        Err(Error::Newer(version))
    } else {
        Ok(rest)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Damage> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(Damage::Truncated)?;
    *bytes = rest;
    Ok(*taken)
}

fn number(bytes: &mut &[u8]) -> Result<u32, Damage> {
    take(bytes).map(u32::from_le_bytes)
}

//! Every kind of room, and the files that are built into the binary.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Prototype, Role, file};

static ROOMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/rooms");

/// Every kind of room, in the order of their files' names. It has at least one of each [`Role`].
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    pub prototypes: Vec<Prototype>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CatalogueError {
    #[error("room file {file}, line {line}: {cause}")]
    Faulty {
        file: String,
        line: usize,
        cause: String,
    },
    #[error("no room file has the role {0:?}")]
    Missing(Role),
}

impl Catalogue {
    /// The rooms of `assets/rooms`, which are read once.
    pub fn built_in() -> Result<&'static Self, CatalogueError> {
        static READ: LazyLock<Result<Catalogue, CatalogueError>> = LazyLock::new(|| {
            let named = ROOMS
                .files()
                .filter_map(|file| Some((file.path().to_str()?, file.contents())));
            Catalogue::read(
                named.filter(|(name, _)| name.ends_with(".ron") && !name.starts_with('.')),
            )
        });
        READ.as_ref().map_err(Clone::clone)
    }

    /// From the name and contents of each file.
    pub fn read<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self, CatalogueError> {
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_unstable();
        let prototypes = files
            .into_iter()
            .map(|(name, bytes)| file::read(name, bytes))
            .collect::<Result<Vec<_>, _>>()?;
        [Role::Entrance, Role::Shrine, Role::Vault, Role::Chamber]
            .into_iter()
            .find(|&role| prototypes.iter().all(|prototype| prototype.role != role))
            .map_or(Ok(Self { prototypes }), |role| {
                Err(CatalogueError::Missing(role))
            })
    }
}

//! A voice's dry signal: a clip, or a feed that is made as it plays.

mod clip;
mod feed;

pub(crate) use clip::Clip;
pub(crate) use feed::Live;
pub use feed::{Feed, Stream};

pub(crate) enum Source {
    Clip(Clip),
    Live(Live),
}

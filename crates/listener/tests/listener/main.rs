//! The Listener in rooms whose right answers are known.

mod directing;
mod moving;
mod thinking;
mod yard;

//! Models, textures and animation, all made by code.

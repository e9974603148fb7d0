//! A horror game in generated caves where every rock can be dug.

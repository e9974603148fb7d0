//! How sound travels through a cave.

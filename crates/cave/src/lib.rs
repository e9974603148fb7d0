//! Diggable caves: how they are generated, stored, meshed, edited and walked.

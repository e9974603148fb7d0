//! Carries speech from a microphone to another player's mixer.

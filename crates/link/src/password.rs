//! Shows that a joiner knows the host's password, without sending it.
//!
//! Whoever records an exchange can still try guesses against it, at one Argon2 hash a guess.

use argon2::{Algorithm, Argon2, Params, Version};
use serde::{Deserialize, Serialize};

/// Fixed here and absent from the challenge, so that no host can make a joiner work harder.
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;

/// A host's password, stretched once so that checking a proof is cheap.
#[derive(Clone)]
pub struct Lock {
    salt: [u8; 16],
    key: [u8; 32],
}

/// What a host asks of one joiner. Use each for one attempt only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    salt: [u8; 16],
    nonce: [u8; 16],
}

/// A joiner's answer to one [`Challenge`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof([u8; 32]);

impl Lock {
    /// Takes one Argon2 hash, which outlasts a frame.
    pub fn new(password: &str) -> Self {
        let salt = rand::random();
        Self {
            salt,
            key: stretch(password, &salt),
        }
    }

    pub fn challenge(&self) -> Challenge {
        Challenge {
            salt: self.salt,
            nonce: rand::random(),
        }
    }

    /// `challenge` must be the host's own copy: one echoed by the joiner could be a replay.
    pub fn accepts(&self, challenge: &Challenge, proof: &Proof) -> bool {
        // Comparing a `blake3::Hash` takes constant time.
        blake3::keyed_hash(&self.key, &challenge.nonce) == proof.0
    }
}

impl Challenge {
    /// Takes one Argon2 hash, which outlasts a frame.
    pub fn answer(&self, password: &str) -> Proof {
        Proof(blake3::keyed_hash(&stretch(password, &self.salt), &self.nonce).into())
    }
}

fn stretch(password: &str, salt: &[u8; 16]) -> [u8; 32] {
    // This ties the key to this game, and gives Argon2 an input of fixed length.
    let secret = blake3::derive_key("Underhush lobby password 1", password.as_bytes());
    let cost =
        Params::new(MEMORY_KIB, PASSES, 1, None).expect("the cost is within Argon2's limits");
    let mut key = [0; 32];
    Argon2::new(Algorithm::Argon2id, Version::V0x13, cost)
        .hash_password_into(&secret, salt, &mut key)
        .expect("the lengths are fixed and valid");
    key
}

//! Challenges and proofs.

use underhush_link::password::{Challenge, Lock, Proof};

#[test]
fn only_the_right_password_opens_and_only_for_its_challenge() {
    let lock = Lock::new("höhle");
    let challenge = lock.challenge();
    let proof = challenge.answer("höhle");
    assert!(lock.accepts(&challenge, &proof));
    assert!(!lock.accepts(&challenge, &challenge.answer("Höhle")));
    assert!(!lock.accepts(&challenge, &challenge.answer("")));
    assert!(
        !lock.accepts(&lock.challenge(), &proof),
        "a proof cannot be replayed"
    );
    assert!(
        !Lock::new("höhle").accepts(&challenge, &proof),
        "each lock has its own salt"
    );
}

#[test]
fn both_messages_are_32_bytes_and_every_byte_of_a_proof_counts() {
    let lock = Lock::new("deep");
    let challenge = lock.challenge();
    let asked = postcard::to_allocvec(&challenge).unwrap();
    let answer = postcard::from_bytes::<Challenge>(&asked)
        .unwrap()
        .answer("deep");
    let answered = postcard::to_allocvec(&answer).unwrap();
    assert_eq!((asked.len(), answered.len()), (32, 32));
    let accepts =
        |bytes: &[u8]| lock.accepts(&challenge, &postcard::from_bytes::<Proof>(bytes).unwrap());
    assert!(accepts(&answered));
    for byte in 0..32 {
        let mut damaged = answered.clone();
        damaged[byte] ^= 1;
        assert!(!accepts(&damaged));
    }
}

//! The game never depends on a microphone.

use std::{thread, time::Duration};

use underhush_mixer::Feed;
use underhush_mixer::devices::Devices;
use underhush_voice::{Microphone, Packet, SILENCE_DB, Talker};

// They live in the game's resources and components.
const _: fn() = || {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Microphone, Talker, Packet, Feed)>();
};

#[test]
fn a_missing_microphone_is_reported_and_sends_nothing() {
    let name = "a microphone that nobody has".to_owned();
    assert!(!Devices::Microphones.names().contains(&name));
    let mut microphone = Microphone::open(Some(name));
    let reported = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        microphone.fault().is_some()
    });
    assert!(reported);
    assert_eq!(microphone.packets().count(), 0);
    assert_eq!(microphone.level_db(), SILENCE_DB);
    assert!(!microphone.is_live());
}

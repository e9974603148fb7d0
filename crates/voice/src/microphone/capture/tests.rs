//! The gate as the device's callback meets it, with the test in the device's place.

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use kira::backend::cpal::cpal::BufferSize;

use super::*;
use crate::{Microphone, SILENCE_DB};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

const LOUD: [i16; 960] = [20_000; 960];
const QUIET: [i16; 960] = [0; 960];
const BUFFER: Duration = Duration::from_millis(10);

fn rig() -> (Microphone, Intake, Outlet) {
    let microphone = Microphone::unconnected();
    let config = StreamConfig {
        channels: 2,
        sample_rate: 48_000,
        buffer_size: BufferSize::Default,
    };
    let (intake, outlet) = link(&microphone.0, &config);
    (microphone, intake, outlet)
}

#[test]
fn a_shut_gate_keeps_nothing() {
    let (mut microphone, mut intake, mut outlet) = rig();
    for _ in 0..20 {
        intake.offer(&LOUD, BUFFER);
        assert!(outlet.samples.is_empty());
        outlet.encode();
    }
    assert_eq!(microphone.packets().count(), 0);
    assert_eq!(microphone.level_db(), SILENCE_DB);
    assert!(!microphone.is_live());
}

#[test]
fn nothing_from_before_the_key_went_down_is_sent() {
    let (mut microphone, mut intake, mut outlet) = rig();
    // An earlier press leaves sound in the queue, in the encoder and on the way to it.
    microphone.set_gate(Gate::Open);
    (0..6).for_each(|_| intake.offer(&LOUD, BUFFER));
    outlet.encode();
    intake.offer(&LOUD, BUFFER);
    microphone.set_gate(Gate::Shut);
    microphone.set_gate(Gate::Open);
    // And the device holds three buffers more.
    (0..3).for_each(|_| intake.offer(&LOUD, 3 * BUFFER));
    (0..11).for_each(|_| intake.offer(&QUIET, BUFFER));
    outlet.encode();
    let levels: Vec<_> = microphone
        .packets()
        .map(|packet| packet.level_db())
        .collect();
    assert_eq!(levels, [SILENCE_DB; 5]);
}

#[test]
fn the_callback_leaves_the_heap_alone_and_queues_are_bounded() {
    let (mut microphone, mut intake, mut outlet) = rig();
    microphone.set_gate(Gate::Open);
    for _ in 0..2 {
        assert_no_alloc(|| (0..100).for_each(|_| intake.offer(&LOUD, BUFFER)));
        outlet.encode();
    }
    assert_eq!(violation_count(), 0);
    assert!(microphone.is_live());
    assert_eq!(microphone.packets().count(), QUEUE);
}

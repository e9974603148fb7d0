//! The life of one voice: its wait for sound to travel, its gain, pauses, and its end.

use std::array;

use kira::Frame;

use super::{FADE_BLOCKS, Mix, taps::Taps};
use crate::{
    Bus,
    dsp::{BLOCK, Block, Glide, Ramp, SILENCE, peak},
    link::{Order, Setting},
    source::Source,
};

/// Blocks in which a voice gives way to a louder one: 8 ms.
const YIELD_BLOCKS: u32 = 3;

/// Samples for which the band filters ring on after the source's last.
const RING: usize = 1024;

/// What is left of a remembered peak after a block: it falls 20 dB a second.
const PEAK_MEMORY: f32 = 0.994;

/// A clip's block that peaks above this, or holds a NaN, is damaged and is skipped.
const MAX_SAMPLE: f32 = 1e6;

pub(super) struct Playing {
    order: Order,
    taps: Taps,
    placed: bool,
    /// Whether a cue has come that the taps have yet to follow.
    cued: bool,
    /// Samples until the source starts.
    wait: usize,
    /// Samples since the source ended.
    drained: usize,
    /// Acts on the source, so echoes keep the level that they set out with.
    gain: Glide<f32>,
    /// Acts on all that is heard: the bus's volume, a pause, or giving way. Unset until heard.
    fader: Option<Glide<f32>>,
    recent_peak: f32,
    yielding: bool,
    /// Whether it is a feed of which nothing is left to hear, so that mixing it is skipped.
    asleep: bool,
}

impl Playing {
    pub fn start(mut order: Order, mut taps: Taps) -> Self {
        let cue = *order.cue.read();
        // A loop may begin in mid-wave.
        let loops = matches!(&order.source, Source::Clip(clip) if clip.loops());
        let opening_gain = if loops || cue.stopped { 0.0 } else { cue.gain };
        Self {
            wait: cue.sounding.map_or(0, |sounding| taps.start(&sounding)),
            placed: cue.sounding.is_some(),
            asleep: matches!(order.source, Source::Live(_)),
            order,
            taps,
            cued: false,
            drained: 0,
            gain: Glide::at(opening_gain),
            fader: None,
            recent_peak: 1.0,
            yielding: false,
        }
    }

    /// The order, to be freed elsewhere, and the taps, for the next voice.
    pub fn dismantle(self) -> (Order, Taps) {
        (self.order, self.taps)
    }

    /// Roughly its amplitude at the ear. A clip that has yet to sound counts as full scale.
    pub fn loudness(&self, setting: &Setting) -> f32 {
        let cue = self.order.cue.output_buffer();
        let gain = if cue.stopped { 0.0 } else { cue.gain };
        let travel = if self.placed { self.taps.level() } else { 1.0 };
        self.recent_peak * gain * travel * self.volume(setting)
    }

    pub fn can_give_way(&self) -> bool {
        !self.yielding && matches!(self.order.source, Source::Clip(_))
    }

    pub fn give_way(&mut self) {
        self.yielding = true;
    }

    pub fn is_yielding(&self) -> bool {
        self.yielding
    }

    /// Adds a block to the mix. Returns whether the voice has more to play.
    pub fn render(&mut self, setting: &Setting, mix: &mut Mix) -> bool {
        self.cued |= self.order.cue.update();
        let stopped = self.order.cue.output_buffer().stopped;
        let held = self.yielding || setting.paused && self.order.bus != Bus::Interface;
        self.follow_feed(held);
        if self.asleep {
            return !stopped;
        }
        let volume = if held { 0.0 } else { self.volume(setting) };
        let fader = self.fader.get_or_insert(Glide::at(volume));
        if held && fader.rests_at(0.0) {
            return !(self.yielding || stopped);
        }
        fader.aim(
            volume,
            if self.yielding {
                YIELD_BLOCKS
            } else {
                FADE_BLOCKS
            },
        );
        let fader = fader.advance();

        self.follow_cue();
        if self.placed {
            let [mono] = self.next_block(stopped, |frame, _| 0.5 * (frame.left + frame.right));
            self.taps.render(&mono, fader, mix);
            self.drained <= self.taps.reach() + RING
        } else {
            let [left, right] =
                self.next_block(stopped, |frame, ear| [frame.left, frame.right][ear]);
            let ears = match self.order.bus {
                Bus::Interface | Bus::Music => &mut mix.aside,
                Bus::Master | Bus::Effects | Bus::Voice => &mut mix.in_head,
            };
            fader.mix(&left, &mut ears[0]);
            fader.mix(&right, &mut ears[1]);
            self.drained == 0
        }
    }

    fn volume(&self, setting: &Setting) -> f32 {
        match self.order.bus {
            Bus::Master => 1.0,
            bus => setting.volumes[bus as usize],
        }
    }

    /// Keeps a feed running, lets it sleep through silence, and wakes it where it is by then.
    fn follow_feed(&mut self, held: bool) {
        let Source::Live(live) = &mut self.order.source else {
            return;
        };
        let silence = live.pull();
        let faded = self.fader.as_ref().is_some_and(|fader| fader.rests_at(0.0));
        let cue = self.order.cue.output_buffer();
        if !self.asleep {
            self.asleep = held && faded || silence > self.taps.reach() + RING;
        } else if live.is_sounding() && held {
            self.fader = Some(Glide::at(0.0));
        } else if live.is_sounding() && !cue.stopped {
            let sounding = cue.sounding.as_ref();
            live.restart(sounding.map_or(0, |sounding| self.taps.start(sounding)));
            self.gain = Glide::at(cue.gain);
            // After a pause it may be in mid-wave, and fades in.
            self.fader.take_if(|_| !faded);
            (self.asleep, self.cued) = (false, false);
        }
    }

    fn follow_cue(&mut self) {
        let cue = self.order.cue.output_buffer();
        self.gain
            .aim(if cue.stopped { 0.0 } else { cue.gain }, FADE_BLOCKS);
        if let Some(sounding) = &cue.sounding
            && self.cued
            && self.taps.is_settled()
        {
            self.taps.follow(sounding);
            self.cued = false;
        }
    }

    /// `pick` gives each of the `N` channels its sample of a frame.
    fn next_block<const N: usize>(
        &mut self,
        stopped: bool,
        pick: impl Fn(Frame, usize) -> f32,
    ) -> [Block; N] {
        let ended = matches!(&self.order.source, Source::Clip(clip) if clip.has_ended());
        if ended || stopped && self.gain.rests_at(0.0) {
            self.drained += BLOCK;
            return [SILENCE; N];
        }
        let (mut block, lead_in) = match &mut self.order.source {
            Source::Live(live) => {
                let travel = if self.placed { self.taps.travel() } else { 0 };
                ([live.arriving(travel); N], 0)
            }
            Source::Clip(clip) => {
                let lead_in = self.wait.min(BLOCK);
                self.wait -= lead_in;
                if lead_in == BLOCK && !stopped {
                    return [SILENCE; N];
                }
                let block =
                    array::from_fn(|channel| clip.peek(lead_in, |frame| pick(frame, channel)));
                clip.advance(lead_in);
                (block, lead_in)
            }
        };
        // A fade that began before the source would make it start with a step.
        let gain = match lead_in == 0 || stopped {
            true => self.gain.advance(),
            false => Ramp::level(self.gain.value()),
        };
        let peak = peak(block.as_flattened());
        if peak.is_nan() || peak > MAX_SAMPLE {
            return [SILENCE; N];
        }
        self.recent_peak = peak.max(self.recent_peak * PEAK_MEMORY).max(f32::EPSILON);
        block.iter_mut().for_each(|channel| gain.scale(channel));
        block
    }
}

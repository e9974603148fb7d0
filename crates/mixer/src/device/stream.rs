//! One stream to a device, from its opening until it fails or is replaced.

use std::{
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use kira::backend::cpal::cpal::{
    self, BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::{Buffer, Shared, Watch};
use crate::{devices::Devices, dsp::BLOCK};

/// How often a running stream is looked at.
const CHECK: Duration = Duration::from_millis(100);

/// How often a device that is wanted, and is not there, is looked for.
const SEARCH: Duration = Duration::from_secs(3);

/// A stream that asks for nothing for this long is dead. A sleeping device can take 2 s to wake.
const STALL: Duration = Duration::from_secs(4);

#[derive(Debug, thiserror::Error)]
pub(super) enum StreamError {
    #[error("there is no sound device")]
    NoDevice,
    #[error("the sound device cannot be opened: {0}")]
    Open(#[from] cpal::Error),
    #[error("the sound device takes only {0} samples")]
    Format(SampleFormat),
    #[error("the sound device was lost: {0}")]
    Lost(cpal::Error),
    #[error("the sound device stopped playing")]
    Stalled,
}

/// Plays until the mixer closes, there is a better device, `buffer` changes, or the stream
/// fails. After `Ok`, the next stream can be opened at once.
pub(super) fn play(shared: &Arc<Shared>, buffer: &mut Buffer) -> Result<(), StreamError> {
    // A new host reads the system's configuration again, which may have gained a device.
    let host = cpal::default_host();
    let wanted = shared.socket.wanted().clone();
    let chosen = || match &wanted {
        Some(name) => Devices::Speakers.named(&host, name),
        None => Vec::new(),
    };
    let (report, failures) = mpsc::sync_channel(1);
    let candidates = chosen();
    let is_missing = wanted.is_some() && candidates.is_empty();
    let stream = candidates
        .iter()
        .find_map(|device| open(device, buffer, shared, &report).ok());
    let stream = match stream {
        Some(stream) => stream,
        None => {
            let device = host.default_output_device().ok_or(StreamError::NoDevice)?;
            open(&device, buffer, shared, &report)?
        }
    };
    let mut watch = Watch::new(shared);
    stream.play()?;

    let default_id = || {
        host.default_output_device()
            .and_then(|device| device.id().ok())
    };
    let id = default_id();
    let mut searched = Instant::now();
    let opened = Instant::now();
    let mut steady_since = opened;
    let mut has_played = false;
    while !shared.closed.load(Relaxed) && default_id() == id && *shared.socket.wanted() == wanted {
        thread::sleep(CHECK);
        if is_missing && searched.elapsed() > SEARCH {
            if !chosen().is_empty() {
                return Ok(());
            }
            searched = Instant::now();
        }
        if let Ok(error) = failures.try_recv() {
            // On a busy machine, a sound server may end a stream that was late, even before it has
            // played. Its device is still there, so try again at once and say nothing.
            // Elsewhere a stream ends only when its device changes.
            let is_starved = cfg!(target_os = "linux") && buffer.grow_after(opened.elapsed());
            return if is_starved || has_played {
                Ok(())
            } else {
                Err(StreamError::Lost(error))
            };
        }
        if shared.ran_dry.swap(false, Relaxed) {
            steady_since = Instant::now();
        }
        if buffer.shrink_after(steady_since.elapsed()) {
            return Ok(());
        }
        match watch.lull(shared) {
            Duration::ZERO => {
                has_played = true;
                *shared.socket.fault() = None;
            }
            lull if lull > STALL => {
                buffer.grow_after(opened.elapsed());
                // Closing a stream to a server that hangs takes as long as the hang does.
                *shared.socket.fault() = Some(StreamError::Stalled.to_string());
                return Err(StreamError::Stalled);
            }
            _ => {}
        }
    }
    Ok(())
}

fn open(
    device: &cpal::Device,
    buffer: &Buffer,
    shared: &Arc<Shared>,
    report: &SyncSender<cpal::Error>,
) -> Result<Stream, StreamError> {
    let offered = device.default_output_config()?;
    let build = match offered.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        format => return Err(StreamError::Format(format)),
    };
    let with_buffer = |buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..offered.config()
        };
        build(device, config, shared.clone(), report.clone())
    };
    // Left to choose, some sound servers buffer so much that a pick is heard after it is seen.
    let short = BufferSize::Fixed(buffer.frames(offered.sample_rate()));
    Ok(with_buffer(short).or_else(|_| with_buffer(BufferSize::Default))?)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    shared: Arc<Shared>,
    report: SyncSender<cpal::Error>,
) -> Result<Stream, cpal::Error> {
    let mut mixed = vec![0.0; BLOCK * usize::from(config.channels)];
    let watched = shared.clone();
    let fill = move |buffer: &mut [T], _: &_| {
        shared.requests.fetch_add(1, Relaxed);
        for chunk in buffer.chunks_mut(mixed.len()) {
            shared.render(
                &mut mixed[..chunk.len()],
                config.channels,
                config.sample_rate,
            );
            for (sample, &mixed) in chunk.iter_mut().zip(&mixed) {
                // Integer formats have no +1.
                *sample = T::from_sample(mixed.min(1.0 - f32::EPSILON));
            }
        }
    };
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => watched.ran_dry.store(true, Relaxed),
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        // A dead stream repeats itself, and the first report is enough.
        _ => drop(report.try_send(error)),
    };
    device.build_output_stream(config, fill, fail, Some(STALL))
}

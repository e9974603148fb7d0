//! Keeps a stream open from the chosen input device, or else from the default.

use std::{
    io,
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use kira::backend::cpal::cpal::{
    self, BufferSize, Device, ErrorKind, FromSample, InputCallbackInfo, SampleFormat, SizedSample,
    Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use underhush_mixer::devices::{Devices, quietly};

use super::{
    Shared,
    capture::{self, Intake},
};
use crate::Encoder;

/// How often a running stream is looked at.
const CHECK: Duration = Duration::from_millis(100);

/// The wait before another try at opening a device, or another look for a better one.
const RETRY: Duration = Duration::from_secs(1);

/// A stream that gives nothing for this long is dead. A sleeping device can take 2 s to wake.
const STALL: Duration = Duration::from_secs(4);

/// The device is asked for this many buffers a second.
const BUFFERS_PER_SECOND: u32 = 100;

#[derive(Debug, thiserror::Error)]
pub(super) enum StreamError {
    #[error("there is no microphone: plug one in")]
    NoDevice,
    #[error("the microphone \"{0}\" is missing, so the default one is in use")]
    Missing(String),
    #[error("the microphone cannot be opened ({0}): check that it is plugged in and allowed")]
    Open(#[from] cpal::Error),
    #[error("the microphone gives {0}, which the game cannot use: choose another")]
    Unusable(String),
    #[error("the microphone was lost ({0}): plug it in again")]
    Lost(cpal::Error),
    #[error("the microphone stopped giving sound: plug it in again, or choose another")]
    Stalled,
    #[error("cannot start a thread for the microphone: {0}")]
    Thread(io::Error),
}

pub(super) fn keep_open(shared: &Arc<Shared>, name: Option<&str>) {
    while !shared.closed.load(Relaxed) {
        if let Err(error) = quietly(|| record(shared, name)) {
            shared.state().fault = Some(error.to_string());
            thread::sleep(RETRY);
        }
    }
}

/// Records until the microphone closes, there is a better device, or the stream fails.
fn record(shared: &Arc<Shared>, name: Option<&str>) -> Result<(), StreamError> {
    // A new host reads the system's configuration again, which may have gained a device.
    let host = cpal::default_host();
    let chosen = || name.map_or_else(Vec::new, |name| Devices::Microphones.named(&host, name));
    let mut candidates = chosen();
    let is_default = candidates.is_empty();
    if is_default {
        candidates.extend(host.default_input_device());
    }
    let default_id = || host.default_input_device()?.id().ok();
    let id = default_id();
    let is_outdone = || is_default && (default_id() != id || !chosen().is_empty());
    let notice = name.filter(|_| is_default);
    let notice = notice.map(|name| StreamError::Missing(name.into()).to_string());

    let mut failure = StreamError::NoDevice;
    for device in candidates {
        let (report, failures) = mpsc::sync_channel(1);
        match open(&device, shared, &report) {
            Ok(_stream) => return watch(shared, &failures, notice, is_outdone),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn watch(
    shared: &Shared,
    failures: &Receiver<cpal::Error>,
    notice: Option<String>,
    is_outdone: impl Fn() -> bool,
) -> Result<(), StreamError> {
    let mut offers = shared.offers.load(Relaxed);
    let (mut heard, mut looked) = (Instant::now(), Instant::now());
    let mut has_worked = false;
    while !shared.closed.load(Relaxed) {
        thread::sleep(CHECK);
        if let Ok(error) = failures.try_recv() {
            // On a busy machine, a sound server may end a stream that was late. Try again at once.
            return has_worked.then_some(()).ok_or(StreamError::Lost(error));
        }
        if std::mem::replace(&mut offers, shared.offers.load(Relaxed)) != offers {
            (has_worked, heard) = (true, Instant::now());
            shared.state().fault.clone_from(&notice);
        } else if heard.elapsed() > STALL {
            // Closing a stream from a server that hangs takes as long as the hang does.
            shared.state().fault = Some(StreamError::Stalled.to_string());
            return Err(StreamError::Stalled);
        }
        if looked.elapsed() > RETRY {
            if is_outdone() {
                break;
            }
            looked = Instant::now();
        }
    }
    Ok(())
}

/// Starts a stream, and a thread that encodes for as long as it lives.
fn open(
    device: &Device,
    shared: &Arc<Shared>,
    report: &SyncSender<cpal::Error>,
) -> Result<Stream, StreamError> {
    let offered = device.default_input_config()?;
    let (rate, channels) = (offered.sample_rate(), offered.channels());
    if !Encoder::RATES.contains(&rate) || channels == 0 {
        let what = format!("{channels} channels at {rate} Hz");
        return Err(StreamError::Unusable(what));
    }
    let build = match offered.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        format => return Err(StreamError::Unusable(format!("{format} samples"))),
    };
    let with_buffer = |buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..offered.config()
        };
        let (intake, outlet) = capture::link(shared, &config);
        build(device, config, intake, report.clone()).map(|stream| (stream, outlet))
    };
    let short = BufferSize::Fixed(rate / BUFFERS_PER_SECOND);
    let (stream, outlet) = with_buffer(short).or_else(|_| with_buffer(BufferSize::Default))?;
    stream.play()?;
    thread::Builder::new()
        .name("speech encoder".into())
        .spawn(move || outlet.run())
        .map_err(StreamError::Thread)?;
    Ok(stream)
}

fn build<T: SizedSample>(
    device: &Device,
    config: StreamConfig,
    mut intake: Intake,
    report: SyncSender<cpal::Error>,
) -> Result<Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let take = move |buffer: &[T], info: &InputCallbackInfo| {
        let times = info.timestamp();
        intake.offer(buffer, times.callback.duration_since(times.capture));
    };
    let fail = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            // A dead stream repeats itself, and the first report is enough.
            report.try_send(error).ok();
        }
    };
    device.build_input_stream(config, take, fail, Some(STALL))
}

//! Finds input devices by the names that a player sees.

use kira::backend::cpal::cpal::{
    self, Device, Host,
    traits::{DeviceTrait, HostTrait},
};

/// The names of the input devices, for a menu. It asks the system, so do not call it every frame.
pub fn microphones() -> Vec<String> {
    quietly(|| {
        let mut names = Vec::new();
        for (name, _) in inputs(&cpal::default_host()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    })
}

/// The devices called `name`. ALSA has several ways into one card, and gives them all its name.
pub(super) fn named(host: &Host, name: &str) -> Vec<Device> {
    quietly(|| {
        let matching = inputs(host).filter(|(own, _)| own == name);
        matching.map(|(_, device)| device).collect()
    })
}

/// Runs `work` with ALSA's complaints, of which each failed try makes several, kept off stderr.
pub(super) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    work()
}

fn inputs(host: &Host) -> impl Iterator<Item = (String, Device)> {
    let devices = host.input_devices().into_iter().flatten();
    devices.filter_map(|device| {
        let description = device.description().ok()?;
        let is_real = !description.driver().is_some_and(|id| PLUGINS.contains(&id));
        is_real.then(|| (description.name().to_owned(), device))
    })
}

/// What ALSA lists as devices, though they only make or convert samples.
const PLUGINS: [&str; 7] = [
    "null",
    "lavrate",
    "samplerate",
    "speexrate",
    "speex",
    "upmix",
    "vdownmix",
];

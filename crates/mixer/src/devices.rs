//! Finds sound devices by the names that a player sees.

use kira::backend::cpal::cpal::{
    self, Device, Host,
    traits::{DeviceTrait, HostTrait},
};

/// Which way sound goes through a device.
#[derive(Clone, Copy)]
pub enum Devices {
    /// In.
    Microphones,
    /// Out.
    Speakers,
}

impl Devices {
    /// Their names, for a menu. It asks the system, so do not call it every frame.
    pub fn names(self) -> Vec<String> {
        let mut names = Vec::new();
        for (name, _) in self.list(&cpal::default_host()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Those called `name`. ALSA has several ways into one card, and gives them all its name.
    pub fn named(self, host: &Host, name: &str) -> Vec<Device> {
        let matching = self.list(host).into_iter().filter(|(own, _)| own == name);
        matching.map(|(_, device)| device).collect()
    }

    fn list(self, host: &Host) -> Vec<(String, Device)> {
        let with_name = |device: Device| {
            let description = device.description().ok()?;
            let is_real = !description.driver().is_some_and(|id| PLUGINS.contains(&id));
            is_real.then(|| (description.name().to_owned(), device))
        };
        quietly(|| {
            let devices = match self {
                Self::Microphones => host.input_devices(),
                Self::Speakers => host.output_devices(),
            };
            devices
                .into_iter()
                .flatten()
                .filter_map(with_name)
                .collect()
        })
    }
}

/// Runs `work` with ALSA's complaints, of which each failed try makes several, kept off stderr.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    work()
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

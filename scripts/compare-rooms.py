#!/usr/bin/env python3
"""Compares `underhush listen` with Eyring's formula and pyroomacoustics in three box rooms.

Usage: scripts/compare-rooms.py [PATH_TO_UNDERHUSH]
Needs numpy, scipy and pyroomacoustics. Fails if either ear's T30 is over 10% from Eyring's.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyroomacoustics as pra
from scipy.io import wavfile
from scipy.signal import butter, sosfilt

CELL = 0.5
RATE = 48_000
SPEED = 337.0
SCATTERING = 0.5
TOLERANCE = 0.1
# Metres along x, y (up) and z, and the walls' absorption.
ROOMS = [((8, 4, 6.5), 0.1), ((14, 8, 11), 0.2), ((25, 15, 21), 0.3)]
# The source and the listener, as shares of the room's size.
PLACES = np.array([[0.3, 0.35, 0.27], [0.68, 0.45, 0.62]])
# What air at 10 °C takes from each octave, in decibels a kilometre.
AIR = {125: 0.33, 250: 0.98, 500: 2.02, 1000: 3.54, 2000: 7.91, 4000: 24.5, 8000: 90.0}
BANDS = [250, 1000, 4000]


def per_metre(hz):
    return AIR[hz] / 4343


def eyring(size, absorption, hz):
    flight = 2 / (1 / size).sum()
    return 13.82 * flight / (SPEED * (per_metre(hz) * flight - np.log(1 - absorption)))


def ours(program, size, absorption):
    """The responses of the left and the right ear."""
    # The field is all air, so its walls lie half a cell beyond its samples.
    source, listener = (",".join(map(str, place)) for place in PLACES * size - CELL / 2)
    with tempfile.TemporaryDirectory() as folder:
        field, wav = Path(folder, "room.npy"), Path(folder, "heard.wav")
        np.save(field, np.zeros(np.rint(size / CELL).astype(int), np.float32))
        options = dict(source=source, listener=listener, absorption=absorption, scattering=SCATTERING, wav=wav)
        command = [program, "listen", field, *(f"--{name}={value}" for name, value in options.items())]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return wavfile.read(wav)[1].T.astype(float)


def theirs(size, absorption):
    """The response of one microphone, by image sources and then rays."""
    pra.random.seed(numpy=0, libroom=0)
    pra.constants.set("c", SPEED)
    room = pra.ShoeBox(size, fs=RATE, materials=pra.Material(absorption, SCATTERING), max_order=3)
    room.set_air_absorption([per_metre(hz) for hz in AIR], list(AIR))
    room.set_ray_tracing(n_rays=20_000, receiver_radius=size.min() / 8)
    room.add_source(PLACES[0] * size)
    room.add_microphone(PLACES[1] * size)
    room.compute_rir()
    return room.rir[0][0]


def octave(response, hz):
    return sosfilt(butter(3, [hz / 2**0.5, hz * 2**0.5], "bandpass", fs=RATE, output="sos"), response)


def t30(response):
    """A line fitted to the backward-integrated decay from -5 to -35 dB."""
    left = np.cumsum(response[::-1] ** 2)[::-1]
    fitted = np.flatnonzero((left < left[0] * 10**-0.5) & (left > left[0] * 10**-3.5))
    return -60 / np.polyfit(fitted / RATE, 10 * np.log10(left[fitted]), 1)[0]


def clarity(responses):
    """C50: the energy of the first 50 ms against all that follows, in decibels."""
    energy = (np.atleast_2d(responses) ** 2).sum(axis=0)
    split = np.argmax(energy > energy.max() / 100) + RATE // 20
    return 10 * np.log10(energy[:split].sum() / energy[split:].sum())


def main(program="target/debug/underhush"):
    print("| Room | Band, Hz | Eyring, s | T30 left, s | T30 right, s | pyroomacoustics, s | C50, dB | pyroomacoustics, dB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    failed = []
    for size, absorption in ROOMS:
        name = f"{' × '.join(map(str, size))} m, α = {absorption}"
        size = np.array(size, float)
        ears, peer = ours(program, size, absorption), theirs(size, absorption)
        for hz in BANDS:
            expected, heard, other = eyring(size, absorption, hz), octave(ears, hz), octave(peer, hz)
            decays = np.array([t30(ear) for ear in heard])
            seconds = " | ".join(f"{time:.2f}" for time in [expected, *decays, t30(other)])
            print(f"| {name} | {hz} | {seconds} | {clarity(heard):+.1f} | {clarity(other):+.1f} |")
            if abs(decays / expected - 1).max() > TOLERANCE:
                failed.append(f"{name} at {hz} Hz")
    if failed:
        sys.exit(f"more than {TOLERANCE:.0%} from Eyring's formula: {'; '.join(failed)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

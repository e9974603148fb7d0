#!/usr/bin/env python3
"""Measures speech from one game's microphone at another's speaker, over loopback.

Needs NumPy, espeak-ng, and a PulseAudio server that is ALSA's default device.
"""

import argparse
import os
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
MS = RATE // 1000
SENTENCE = "Stop. Put out the lamp, and keep back. It took the pick, but did not catch Kit."
LANDING_SECONDS = 25
HOST = "127.0.0.1:24817"
BASS, TREBLE = (150, 500), (2000, 6000)
# Stones and the bell answer a voice, loudly. Levels are taken before they start, and the next
# sentence waits until they have died away.
UNANSWERED = 1200 * MS
ANSWER_SECONDS = 7


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    process.wait()


class Recorder(threading.Thread):
    """Records a sink, and works out the time of its first sample from when its blocks arrive."""

    def __init__(self, sink: str) -> None:
        super().__init__()
        form = ["--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=5"]
        command = ["parec", "-d", f"{sink}.monitor", *form]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0)
        self.data = bytearray()
        self.starts: list[float] = []
        self.start()

    def run(self) -> None:
        assert self.process.stdout
        while block := self.process.stdout.read(1 << 16):
            self.data += block
            self.starts.append(time.monotonic() - len(self.data) / 4 / RATE)

    def finish(self) -> tuple[float, NDArray[np.float32]]:
        """The start in seconds, and the samples."""
        stop(self.process)
        self.join()
        samples = np.frombuffer(self.data, np.float32, len(self.data) // 4 // MS * MS)
        return float(np.percentile(self.starts, 10)), samples


def onsets(samples: NDArray[np.float32]) -> NDArray[np.float64]:
    """How sharply the level rises in each millisecond."""
    level = np.convolve((samples**2).reshape(-1, MS).mean(1), np.hanning(21), "same") ** 0.5
    return np.maximum(np.diff(level), 0)


def band_db(samples: NDArray[np.float32], band: tuple[int, int]) -> float:
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    power = np.abs(np.fft.rfft(samples)) ** 2 / len(samples)
    return float(10 * np.log10(power[(band[0] <= hertz) & (hertz < band[1])].sum()))


def measure(speech: Path) -> str:
    recorders = Recorder("said"), Recorder("heard")
    time.sleep(0.5)
    subprocess.run(["paplay", "-d", "said", speech], check=True)
    time.sleep(1)
    (said_at, said), (heard_at, heard) = (recorder.finish() for recorder in recorders)
    lag = int(np.correlate(onsets(heard), onsets(said), "full").argmax()) - len(said) // MS + 2
    first = int(np.argmax(np.abs(said) > 0.02))
    start = max(first + round((said_at - heard_at) * RATE), 0)
    said, heard = said[first : first + UNANSWERED], heard[start : start + UNANSWERED]
    bass, treble = (band_db(heard, band) - band_db(said, band) for band in (BASS, TREBLE))
    return f"{lag + 1000 * (heard_at - said_at):5.0f} ms, bass {bass:+.0f} dB, treble {treble:+.0f} dB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="the underhush binary")
    parser.add_argument("--minutes", type=float, default=0.5)
    parser.add_argument("--relay", help="join through this build of underhush-link's relay example")
    parser.add_argument("--hide", action="store_true", help="the speaker walls itself in")
    args = parser.parse_args()

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        speech = folder / "speech.wav"
        subprocess.run(["espeak-ng", "-w", speech, SENTENCE], check=True)
        for sink in "said", "heard", "unheard", "silence":
            load = ["pactl", "load-module", "module-null-sink", f"sink_name={sink}", "norewinds=1"]
            module = subprocess.check_output([*load, f"rate={RATE}"], text=True).strip()
            stack.callback(subprocess.run, ["pactl", "unload-module", module])

        address = HOST
        if args.relay:
            relay = subprocess.Popen([args.relay, HOST], stdout=subprocess.PIPE)
            stack.callback(stop, relay)
            assert relay.stdout
            address = relay.stdout.readline().decode().strip()

        host = ["host", "--seed", "4", "--difficulty", "peaceful", "--bind", HOST]
        guest = ["join", address, "--bot", "hider" if args.hide else "idle"]
        for arguments, source, sink in (host, "silence", "heard"), (guest, "said", "unheard"):
            devices = {"PULSE_SOURCE": f"{source}.monitor", "PULSE_SINK": sink}
            common = ["--no-window", "--data-dir", str(folder / sink)]
            process = subprocess.Popen([args.game, *arguments, *common], env=os.environ | devices)
            stack.callback(stop, process)

        time.sleep(LANDING_SECONDS)
        start = time.monotonic()
        while (passed := time.monotonic() - start) <= 60 * args.minutes + 10:
            print(f"{passed:5.0f} s {measure(speech)}", flush=True)
            time.sleep(ANSWER_SECONDS)


if __name__ == "__main__":
    main()

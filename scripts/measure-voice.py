#!/usr/bin/env python3
"""Measures the delay from one game's microphone to another's speaker, over loopback.

Usage: scripts/measure-voice.py UNDERHUSH [MINUTES]
Needs NumPy, espeak-ng, and a PulseAudio server that is ALSA's default device.
"""

import os
import subprocess
import sys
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

    def finish(self) -> tuple[float, NDArray[np.float64]]:
        """The start in seconds, and how sharply the level rises in each millisecond."""
        stop(self.process)
        self.join()
        samples = np.frombuffer(self.data, np.float32, len(self.data) // 4 // MS * MS)
        level = np.convolve((samples**2).reshape(-1, MS).mean(1), np.hanning(21), "same") ** 0.5
        return float(np.percentile(self.starts, 10)), np.maximum(np.diff(level), 0)


def delay_ms(speech: Path) -> float:
    recorders = Recorder("said"), Recorder("heard")
    time.sleep(0.5)
    subprocess.run(["paplay", "-d", "said", speech], check=True)
    time.sleep(1)
    (said_at, said), (heard_at, heard) = (recorder.finish() for recorder in recorders)
    lag = int(np.correlate(heard, said, "full").argmax()) - len(said) + 1
    return lag + 1000 * (heard_at - said_at)


def main(game: str, minutes: float) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        speech = folder / "speech.wav"
        subprocess.run(["espeak-ng", "-w", speech, SENTENCE], check=True)
        for sink in "said", "heard", "unheard", "silence":
            load = ["pactl", "load-module", "module-null-sink", f"sink_name={sink}", "norewinds=1"]
            module = subprocess.check_output([*load, f"rate={RATE}"], text=True).strip()
            stack.callback(subprocess.run, ["pactl", "unload-module", module])

        for arguments, source, sink in (
            (["host", "--difficulty", "peaceful", "--bind"], "said", "unheard"),
            (["join"], "silence", "heard"),
        ):
            devices = {"PULSE_SOURCE": f"{source}.monitor", "PULSE_SINK": sink}
            common = ["127.0.0.1:24817", "--no-window", "--data-dir", str(folder / sink)]
            process = subprocess.Popen([game, *arguments, *common], env=os.environ | devices)
            stack.callback(stop, process)

        time.sleep(LANDING_SECONDS)
        start = time.monotonic()
        while (passed := time.monotonic() - start) <= 60 * minutes + 10:
            print(f"{passed:5.0f} s {delay_ms(speech):5.0f} ms", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], float(sys.argv[2]) if len(sys.argv) == 3 else 0.5)

"""Synthesizes assets/sounds. They are WAV files, as other formats need decoders that a laptop may lack."""

import math
import random
import wave
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

Samples = list[float]
_RATE = 22050
_FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
_HOME_ROOTS = {"zarv": 392.0, "cyra": 440.0, "nexar": 349.2, "vora": 493.9, "talis": 523.3, "ombra": 293.7}


def _tone(start: float, end: float, seconds: float, loudness: float = 0.5, overtone: float = 0.2) -> Samples:
    """A plucked sine that glides from one pitch to another."""
    count, phase, samples = round(seconds * _RATE), 0.0, []
    for index in range(count):
        share = index / count
        phase += math.tau * start * (end / start) ** share / _RATE
        envelope = min(1, index / 90) * (1 - share) ** 2
        samples.append(loudness * envelope * (math.sin(phase) + overtone * math.sin(2 * phase)))
    return samples


def _rush(seconds: float, brightness: float, loudness: float, peak: float = 0.15) -> Samples:
    """Filtered noise that swells until `peak` of its length."""
    dice, count, level, samples = random.Random(1), round(seconds * _RATE), 0.0, []
    for index in range(count):
        share = index / count
        level += brightness * (dice.uniform(-1, 1) - level)
        samples.append(loudness * level * min(share / peak, (1 - share) / (1 - peak)) ** 2)
    return samples


def _mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts at its time, in seconds."""
    total = [0.0] * max(round(start * _RATE) + len(part) for start, part in parts)
    for start, part in parts:
        for index, sample in enumerate(part, round(start * _RATE)):
            total[index] += sample
    return total


def _notes(root: float, semitones: Sequence[int], gap: float, ring: float) -> Samples:
    pitches = [root * 2 ** (step / 12) for step in semitones]
    return _mixed(*((gap * index, _tone(pitch, pitch, ring, 0.28, 0.35)) for index, pitch in enumerate(pitches)))


def _sounds() -> Iterator[tuple[str, Samples]]:
    yield "tick", _tone(1300, 1300, 0.04, 0.25)
    yield "undo", _tone(1100, 550, 0.1, 0.25)
    yield "thrust", _rush(0.25, 0.12, 1.1)
    for speed in range(1, 6):
        yield f"step-{speed}", _tone(330 * 1.19**speed, 330 * 1.19**speed, 0.07, 0.16)
    yield "thud", _mixed((0, _tone(190, 90, 0.18, 0.6)), (0, _rush(0.05, 0.4, 0.4)))
    yield "boost", _tone(330, 880, 0.2, 0.35)
    yield "brake", _tone(700, 220, 0.2, 0.35)
    yield "ping", _tone(1760, 1760, 0.3, 0.25)
    yield "whoosh", _mixed((0, _rush(0.4, 0.3, 0.8, 0.5)), (0.1, _tone(200, 1000, 0.3, 0.15)))
    yield "thump", _mixed((0, _tone(130, 55, 0.28, 0.7, 0.4)), (0, _rush(0.15, 0.1, 0.7)))
    for home, root in _HOME_ROOTS.items():
        yield f"claim-{home}", _notes(root, (0, 4, 7), 0.11, 0.4)
        yield f"claim-{home}-minor", _notes(root, (7, 3, 0), 0.13, 0.4)
    yield "boom", _mixed((0, _tone(110, 36, 1.1, 0.8, 0.6)), (0, _rush(0.9, 0.07, 1.6, 0.04)))
    yield "bend", _mixed((0.3, _tone(620, 415, 0.25, 0.3)), (0.5, _tone(415, 540, 0.35, 0.3)))
    yield "crown", _notes(784, (0, 4, 7, 12), 0.06, 0.45)
    yield "fall", _tone(280, 45, 0.7, 0.55, 0.5)
    yield "glug", _mixed(*((0.09 * index, _tone(220 + 50 * index, 460 + 70 * index, 0.1, 0.35)) for index in range(3)))
    yield "knocks", _mixed((0, _tone(240, 180, 0.06)), (0.1, _tone(240, 180, 0.06)))
    yield "chime", _notes(880, (0, 7), 0.12, 0.5)
    yield "bell", _notes(660, (0, 0, 0), 0.28, 0.8)
    yield "pop", _tone(450, 950, 0.06, 0.35)
    yield "riffle", _mixed(*((0.045 * index, _rush(0.04, 0.7, 0.3)) for index in range(14)))
    yield "flip", _rush(0.07, 0.55, 0.4)
    yield "fanfare", _mixed((0, _notes(392, (0, 4, 7, 12), 0.16, 0.5)), (0.75, _notes(392, (4, 7, 12), 0.02, 1.2)))


def _save(name: str, samples: Samples) -> None:
    with wave.open(str(_FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(32000 * math.tanh(sample)) for sample in samples)).tobytes())


if __name__ == "__main__":
    for sound in _sounds():
        _save(*sound)

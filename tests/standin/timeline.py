"""What mock pins did, against a virtual clock. gpiozero's own record of them uses the real one."""

from itertools import groupby


class Clock:
    def __init__(self):
        self.t = 0.0

    def __call__(self):
        return self.t

    def sleep(self, seconds):
        self.t += seconds


class Timeline:
    def __init__(self, board, settings):
        self._lamps = {name: board.factory.pin(pin) for name, pin in settings.lamps.pins.items()}
        self._buzzer = None if settings.buzzer.pin is None else board.factory.pin(settings.buzzer.pin)
        self.samples = []
        """(t, the lamps whose pins are high, the buzzer's pitch or None). An active buzzer's pitch is True."""

    def sample(self, t):
        lit = frozenset(name for name, pin in self._lamps.items() if pin.state)
        tone = (self._buzzer.frequency or True) if self._buzzer and self._buzzer.state else None
        self.samples.append((t, lit, tone))

    def lights(self, *names):
        """Each set of these lamps that was lit, in order."""
        return [set(lit) for lit, _ in groupby(lit & set(names) for _, lit, _ in self.samples)]

    def flashes(self, name):
        """How long the lamp stayed lit, each time."""
        return [seconds for _, seconds in self._runs(lambda lit, _: name in lit)]

    def notes(self):
        """(pitch, seconds) for each note."""
        return self._runs(lambda _, tone: tone)

    def _runs(self, value):
        starts = [(key, next(run)[0]) for key, run in groupby(self.samples, lambda sample: value(*sample[1:]))]
        ends = [t for _, t in starts[1:]] + [self.samples[-1][0]]
        return [(key, round(end - start, 2)) for (key, start), end in zip(starts, ends, strict=True) if key]

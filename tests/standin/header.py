"""A Pi's pin header, as the `lgpio` library shows it. The real gpiozero and rpi-lgpio run on top."""

import os
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from gpiozero.pins import local

from stacko_pi.devices.gpio import pins

PI_4, PI_5 = 0xC03114, 0xD04170
INPUT, OUTPUT, ALERT = 0x100, 0x202, 0x400
_LOADED_ON_TOP = ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")


class Lgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, chips):
        self.chips = chips
        """Each chip's number and label."""
        self.forbidden = False
        self.busy = set()
        self.open, self.chips_driven = [], set()
        self.modes, self.levels, self.pwm = defaultdict(int), defaultdict(int), {}
        self._callbacks = {}

    def drive(self, gpio, level, lost=False):
        """Something outside moves the pin. A lost edge is never reported."""
        self.levels[gpio] = level
        if not lost:
            self._callbacks[gpio](0, gpio, level, 0)

    def gpiochip_open(self, chip):
        if self.forbidden or chip not in self.chips:
            raise self.error("can not open gpiochip")
        self.open.append(chip)
        return chip

    def gpiochip_close(self, chip):
        self.open.remove(chip)

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self.chips[chip]]

    def gpio_claim_input(self, chip, gpio, flags=0):
        if flags & (self.SET_PULL_UP | self.SET_PULL_DOWN):
            self.levels[gpio] = int(bool(flags & self.SET_PULL_UP))
        return self._claim(chip, gpio, INPUT | flags)

    def gpio_claim_output(self, chip, gpio, level=0, flags=0):
        self.levels[gpio] = int(level)
        return self._claim(chip, gpio, OUTPUT | flags)

    def gpio_claim_alert(self, chip, gpio, edges, flags=0):
        return self._claim(chip, gpio, ALERT | flags)

    def gpio_free(self, chip, gpio):
        self.modes[gpio] = 0

    def gpio_get_mode(self, chip, gpio):
        return self.modes[gpio]

    def gpio_set_debounce_micros(self, chip, gpio, micros):
        return 0

    def gpio_read(self, chip, gpio):
        return self.levels[gpio]

    def gpio_write(self, chip, gpio, level):
        self.levels[gpio] = int(level)
        return 0

    def tx_pwm(self, chip, gpio, hz, percent):
        if hz > 10_000:
            raise self.error("bad PWM frequency")
        self.pwm[gpio] = (hz, percent)

    def callback(self, chip, gpio, edge=None, func=None):
        self._callbacks[gpio] = func
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(gpio))

    def _claim(self, chip, gpio, mode):
        if gpio in self.busy:
            raise self.error("GPIO busy")
        self.chips_driven.add(chip)
        self.modes[gpio] = mode
        return 0


@contextmanager
def header(folder: Path, chips=None, revision=PI_5):
    """`folder` plays the part of /dev."""
    lgpio = Lgpio({0: "pinctrl-rp1"} if chips is None else chips)
    for number in lgpio.chips:
        (folder / f"gpiochip{number}").touch()
    with (
        patch.object(pins, "DEVICES", folder),
        patch.object(local, "get_pi_revision", lambda: revision),
        patch.dict(os.environ, RPI_LGPIO_REVISION=f"{revision:x}"),
    ):
        sys.modules["lgpio"] = lgpio
        try:
            yield lgpio
        finally:
            for name in _LOADED_ON_TOP:
                sys.modules.pop(name, None)

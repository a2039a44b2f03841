"""One hand or two: the evidence of the cameras, sensors and rests, weighed together in `judge`."""

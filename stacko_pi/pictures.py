"""The array types that cameras, vision and the simulator share."""

from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height x width x 3 bytes, in OpenCV's blue, green, red order."""

Array = NDArray[Any]

"""The networks that tell touching from hovering: the ring from above, and the close-up from the side."""

"""Works out the figures and draws the pictures in hardware/, from the default settings. Run by `make drawings`."""

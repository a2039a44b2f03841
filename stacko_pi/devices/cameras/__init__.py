"""Every source of frames. `side` and `overhead` each open the one that the settings ask for."""

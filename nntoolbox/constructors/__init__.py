"""Each family of networks, as a wiring of the one `Network`."""

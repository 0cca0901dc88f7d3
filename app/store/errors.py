"""What the rest of the app hears when storage says no."""


class Unavailable(Exception):
    """The database cannot be reached, or cannot be written to."""


class Clash(Exception):
    """Another writer got there first, or the key was used before. Nothing was written."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line, for whoever runs the server."""

"""The errors that storage raises to the rest of the app."""


class Unavailable(Exception):
    """The database cannot be reached, or cannot be written to."""


class Clash(Exception):
    """Another writer got there first, or the key was used before. Nothing was written."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line, for whoever runs the server."""

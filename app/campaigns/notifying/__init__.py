"""Posting to Discord in the background: the messages, and their delivery."""

"""Called rolls: the card that everyone sees, what each seat is asked, and the GM's form."""

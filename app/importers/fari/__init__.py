"""Characters from Fari, read into the cells of a Fate roster."""

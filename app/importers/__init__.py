"""Other people's files, read into drafts of characters; and the roster, written out again."""

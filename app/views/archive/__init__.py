"""What the archive shows: recaps, pictures, precedents, marked matches and the chronicle."""

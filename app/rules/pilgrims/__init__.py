"""The conflict procedure of Pilgrim's Passages: Stamina, Stakes, Justifications and 2D6."""

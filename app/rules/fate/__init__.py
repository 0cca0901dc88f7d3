"""Fate Core, Condensed and Accelerated: aspects, four actions, stress and four Fate dice."""

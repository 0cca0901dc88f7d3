"""What an imported log must satisfy, since its events were never decided here."""

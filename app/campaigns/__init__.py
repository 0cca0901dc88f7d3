"""What people do with a campaign: found it, join it, give commands, watch and read."""

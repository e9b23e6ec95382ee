"""What a position is worth to the Hunted, in steps of Assimilation."""

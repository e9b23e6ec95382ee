"""The trained judgement: from a `Situation` to the chance that the Hunted win."""

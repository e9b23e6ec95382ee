"""The four phases of a round. They read the modifiers in force, and name no card."""

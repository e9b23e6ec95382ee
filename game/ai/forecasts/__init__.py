"""Where each player is likely to go in this round."""

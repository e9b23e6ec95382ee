"""What happened in a round, worked out once from a reader's journal. Other screens only word or draw it."""

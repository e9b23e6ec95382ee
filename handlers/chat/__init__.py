"""What the bot does about each update: commands, taps and changes to the group."""

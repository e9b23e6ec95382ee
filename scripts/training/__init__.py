"""Trains the model in game/ai/model/ by self-play. `make train` runs `train.py`."""

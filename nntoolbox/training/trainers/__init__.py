"""The training functions. Each is its hyperparameters and a generator of epochs over a flat weight vector."""

"""What the training functions are built from: the objective, line searches and the Gauss-Newton step."""

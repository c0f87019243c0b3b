"""The forward pass, gradient and Jacobian of any wiring."""

"""What a function's plain Python form is written with. The form itself stands on the function's declaration."""

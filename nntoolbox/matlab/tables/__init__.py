"""Tables, categorical arrays and dates, on pandas."""

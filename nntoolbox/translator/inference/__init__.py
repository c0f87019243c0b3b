"""What can be known of a program before it runs: how it uses each name, and the kind of each value."""

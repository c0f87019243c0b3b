"""Networks in and out: MAT-files and code export."""

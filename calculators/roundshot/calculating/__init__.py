"""Makes rules into calculators, finds them by id, and sets their answers side by side."""

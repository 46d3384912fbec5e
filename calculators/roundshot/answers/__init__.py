"""What a calculator gives back, and how it is worded."""

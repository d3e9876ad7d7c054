"""One review to its findings. No step here sees any other review."""

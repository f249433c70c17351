"""The models for Mesa. Each takes a seed, and keeps in `metrics` what its pack records."""

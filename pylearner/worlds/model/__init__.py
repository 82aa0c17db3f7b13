"""Learning a simulator's model from its steps, as a domain file."""

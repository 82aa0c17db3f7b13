"""What PDDL means, worked out straight from its text, for the validator."""

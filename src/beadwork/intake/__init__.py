"""From raw exports to pseudonymous tables."""

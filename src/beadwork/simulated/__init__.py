"""Simulated people, tasks and exports."""

"""Figures. They draw tables that the analyses wrote, and compute nothing."""

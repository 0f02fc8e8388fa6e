"""Axis & Allies battles without dice."""

__version__ = "0.1.0"

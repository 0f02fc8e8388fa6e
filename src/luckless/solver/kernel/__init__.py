"""Multiplying the tables out, in C or with numpy. It knows no rule."""

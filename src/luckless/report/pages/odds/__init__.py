"""Pages of odds, with the kinds of luck side by side."""

"""What a battle is worth to the side that plans: by standing orders, against best play, or with luck."""

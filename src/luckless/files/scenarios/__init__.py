"""From the keys of a scenario to the armies, rules and questions that they stand for."""

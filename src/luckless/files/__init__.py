"""What users type and store: shorthand, scenario files, editions, ledgers."""

name: Convoy off Hamburg
attacker: 2 sub
defender: 1 trn, 1 factory

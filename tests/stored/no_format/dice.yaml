edition: global
luck: dice
attacker: 3 trn
defender: 1 cv, 1 tac, 1 ftr
dice: [3, 5, 5, 1, 6, 4]

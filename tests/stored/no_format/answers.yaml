edition: global
attacker: 2 trn, 3 cv
defender: 2 tac, 1 dd
answers: [break off]

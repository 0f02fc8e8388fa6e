format: 2
name: Ukraine S.S.R.
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker:
  units: 8 infantry, 3 tanks, 2 fighters
  order_of_loss: [infantry, tank, fighter]
defender:
  owners: {germany: '3 infantry, 2 tanks, 1 fighter'}
  order_of_loss: [infantry, tank, fighter]
at: Ukraine S.S.R.

format: 2
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker:
  units: 4 submarines
  order_of_loss: [submarine]
  lose_stranded: true
defender:
  units: 2 fighters, 2 transports, 1 carrier
  order_of_loss: [1 transport, carrier, transport, fighter]
  lose_stranded: true

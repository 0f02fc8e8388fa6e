format: 2
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker:
  units: 1 bomber, 2 battleships
  order_of_loss: [bomber, battleship]
  break_off_after: 1
defender:
  units: 2 transports (1 tank), 1 submarine, 1 carrier
  order_of_loss: [transport, submarine, transport (1 tank), carrier]
note: The loaded transport outlives the submarine.
expect: {outcome: attacker_broke_off}

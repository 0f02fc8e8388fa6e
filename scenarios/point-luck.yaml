defaults: {kind: point_luck}
scenarios:
  - name: Savo Island
    note: Row 3. The battleship moved once, so it has two dice.
    attack: battleship
    units: 3
    moves: 1
    target: 3
    ship: true
    placement: [1, 1, 1]
    dice: [2, 5]
    expect: {destroyed: 2, victory_points: 2}
  - name: Midway
    note: The fourth and fifth squadrons always hit.
    attack: bombers
    units: 5
    target: 3
    ship: true
    placement: [1, 1, 1]
    dice: [1, 2, 2]
    expect: {automatic_hits: 2, remaining: 0}
  - name: Over Rabaul
    note: Row 2, stacked, under the house rule that a die destroys one unit.
    attack: interception
    units: 3
    target: 2
    placement: [0, 2]
    dice: [2, 5, 1]
    house_rules: {hit: one}
    expect: {destroyed: 1}
  - name: Bismarck Sea
    note: Row 1. A unit on 3-6 escapes a 2.
    attack: fighter_vs_unarmed
    units: 1
    target: 1
    placement: [0, 1]
    dice: [2]
    expect: {destroyed: 0}
  - name: Guadalcanal
    attack: battalions
    expect: {card_used: false}

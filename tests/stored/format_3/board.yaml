format: 3
edition: classic
start: '1942'
luck: none
house_rules: {aa_reduction: sixth, finish_off: true, raid_counts: sent, hit: section}
turn:
  round: 1
  power: ussr
  order: [ussr, germany, uk, japan, usa]
powers:
  ussr:
    ipc: 23
    rebuilding: []
    income: 24
    side: allies
    lost: 10
  germany:
    ipc: 32
    rebuilding: []
    income: 32
    side: axis
    lost: 31
  uk:
    ipc: 30
    rebuilding: []
    income: 30
    side: allies
  japan:
    ipc: 25
    rebuilding: []
    income: 25
    side: axis
  usa:
    ipc: 36
    rebuilding: []
    income: 36
    side: allies
places:
  Ukraine S.S.R.: {owner: ussr, units: 'ussr: 5 inf, 3 tank', round: 1}
  Karelia S.S.R.: {owner: germany, units: 'germany: 4 inf', round: 1}
entries:
- kind: fight
  power: ussr
  what: 'Ukraine S.S.R.: ussr attacks germany: attacker wins, captured; ussr pays 1; 3 of income goes
    from germany to ussr'
  fight:
    at: Ukraine S.S.R.
    armies: {attacker: '8 inf, 3 tank, 2 ftr', defender: 'germany: 3 inf, 2 tank, 1 ftr'}
    outcome: attacker_wins
    captured: true
    ipc_lost: {ussr: 10, germany: 31}
    bills:
    - {power: ussr, unit: infantry, action: repair, cost: 1}
  before:
    ussr:
      ipc: 24
      rebuilding: []
      income: 24
      side: allies
    germany:
      ipc: 32
      rebuilding: []
      income: 32
      side: axis
  places:
    Ukraine S.S.R.: {}
- kind: board
  power: germany
  what: Karelia S.S.R. is germany's, with 4 infantry; ussr's income goes from 27 to 24; germany's income
    goes from 29 to 32
  before:
    ussr:
      ipc: 23
      rebuilding: []
      income: 27
      side: allies
      lost: 10
    germany:
      ipc: 32
      rebuilding: []
      income: 29
      side: axis
      lost: 31
  places:
    Karelia S.S.R.: {}
undone:
- kind: rules
  what: from now on, the game has Low Luck
  before: {}
  rules:
    luck: low
    house_rules: {aa_reduction: sixth, finish_off: true, raid_counts: sent, hit: section}
entry_count: 2

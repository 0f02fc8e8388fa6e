format: 2
edition: classic
turn:
  round: 1
  power: ussr
  order: [ussr, germany, uk, japan, usa]
powers:
  ussr:
    ipc: 0
    rebuilding: []
    income: 16
    side: allies
    lost: 6
    capital_held_by: japan
  germany:
    ipc: 32
    rebuilding: []
    income: 32
    side: axis
  uk:
    ipc: 30
    rebuilding: []
    income: 30
    side: allies
  japan:
    ipc: 48
    rebuilding: []
    income: 33
    side: axis
    lost: 4
  usa:
    ipc: 36
    rebuilding: []
    income: 36
    side: allies
    lost: 12
entries:
- what: 'japan attacks ussr and usa: attacker wins, captured; japan pays 1; 8 of income goes from ussr
    to japan; japan takes the capital of ussr and its 24 IPC'
  before:
    japan:
      ipc: 25
      rebuilding: []
      income: 25
      side: axis
    ussr:
      ipc: 24
      rebuilding: []
      income: 24
      side: allies
    usa:
      ipc: 36
      rebuilding: []
      income: 36
      side: allies
undone:
- what: ussr collects nothing without its capital; next is germany
  before:
    ussr:
      ipc: 0
      rebuilding: []
      income: 16
      side: allies
      lost: 6
      capital_held_by: japan
  turn:
    round: 1
    power: germany
    order: [ussr, germany, uk, japan, usa]
entry_count: 1

# One round of five-power Classic. docs/turn.md plays it with a ledger.
name: Ukraine
at: ukraine
attacker: "ussr: 4 inf, 2 arm"
defender: "germany: 2 inf"
# 10 DP destroy one infantry and silence the other. 4 DP silence an attacker.
expect: {captured: true, attacker: {ipc_lost: 2}, defender: {ipc_lost: 5}}

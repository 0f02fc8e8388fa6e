name: Home over France
attacker: {units: "uk: 1 bmr", fly_over: 1}
# 1 DP on a bomber is 2.5 IPC, which rounds against the attacker.
expect: {outcome: flew_over, attacker: {ipc_lost: 3}}

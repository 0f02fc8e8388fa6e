name: Atlantic convoy
units: {battleship: 1, transport: 1}
cargo: {infantry: 2}

name: Army Group Centre
units: {infantry: 9, tank: 7, fighter: 5, bomber: 1}
keep_land: true

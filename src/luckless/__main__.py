from luckless.cli.main import main

main()

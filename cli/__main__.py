from oprank.cli.main import main

main()

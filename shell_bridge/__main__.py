from shell_bridge.cli.main import main

main()

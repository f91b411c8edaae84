from shell_bridge.window.main import main

main()

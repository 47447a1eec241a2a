from gpu_hangman.cli.app import main

main()

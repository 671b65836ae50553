"""`python -m deckwright`, for when the command is not on the PATH."""

from pipeline.cli.main import main

if __name__ == "__main__":
    main()

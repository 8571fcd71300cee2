"""The `teachkit` command, and what each of its subcommands does."""

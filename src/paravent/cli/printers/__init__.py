"""Each JSON shape as lines for people. Printers read plain fields, and judge nothing."""

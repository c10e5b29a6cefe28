"""The log told as a story: the chronicle, the recap, the ledger and what Discord hears."""
